package work

import (
	"context"

	"gomokubot/bot/internal/fair"
	"gomokubot/game"
	"gomokubot/render"
)

// Painter draws for one owner, within one request or job.
type Painter struct {
	ctx     context.Context
	workers *Workers
	task    fair.Task
}

// Painter returns a painter whose pictures are of a class.
func (w *Workers) Painter(ctx context.Context, owner fair.Owner, class fair.Class) Painter {
	return Painter{ctx, w, fair.Task{Owner: owner, Class: class}}
}

// PNG is render.PNG in its turn. It is never refused, since what it shows may be committed already.
func (p Painter) PNG(g game.Game, options render.Options) (png []byte, _ error) {
	err := runInTurn(context.WithoutCancel(p.ctx), p.workers.quick, p.task, func() (err error) {
		png, err = render.PNG(g, options)
		return err
	})
	return png, err
}

// RatingsPNG is render.RatingsPNG in its turn. It fails with ErrBusy if that does not come.
func (p Painter) RatingsPNG(r render.Ratings, theme render.Theme) (png []byte, _ error) {
	err := runInTurn(p.ctx, p.workers.quick, p.task, func() (err error) {
		png, err = render.RatingsPNG(r, theme)
		return err
	})
	return png, err
}

// GIF is render.GIF as long work. It fails with ErrBusy or a SpentError.
func (p Painter) GIF(g game.Game, theme render.Theme) (gif []byte, _ error) {
	err := p.workers.runAsked(p.ctx, p.task.Owner, false, func(context.Context) (err error) {
		gif, err = render.GIF(g, theme)
		return err
	})
	return gif, err
}
