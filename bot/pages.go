package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/pass"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/bot/internal/work"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// Pages returns the bot as the board page sees it.
func (b *Bot) Pages() chat.Pages { return pages{b} }

// Passes returns what tells the board page who is looking.
func (b *Bot) Passes() chat.Passes { return b.env.Passes }

type pages struct{ *Bot }

// nameTime is how long a page waits for a platform to name its players.
const nameTime = time.Second

// viewed is what a page is made from.
type viewed struct {
	match, rematch match.Match
	display        storage.Display
	profile        storage.Profile
}

// load fails with chat.ErrNoPage unless the viewer may see the game.
func (p pages) load(viewer chat.Viewer) (v viewed, err error) {
	err = p.env.Store.View(func(tx storage.Tx) (err error) {
		if v.match, err = tx.Match(viewer.Game); err != nil {
			return err
		}
		if !mayView(viewer, v.match) {
			return chat.ErrNoPage
		}
		if v.display, err = tx.Display(viewer.Game); err != nil {
			return err
		}
		if v.rematch, err = service.Rematch(tx, v.display); err != nil || viewer.User == "" {
			return err
		}
		if own := storage.BoardKey(v.match, viewer.User); own != viewer.Game {
			if v.display, err = tx.Display(own); err != nil {
				return err
			}
		}
		v.profile, err = tx.Profile(viewer.Platform, viewer.User)
		return err
	})
	if errors.Is(err, storage.ErrNotFound) || errors.Is(err, storage.ErrDamaged) {
		err = chat.ErrNoPage
	}
	return v, err
}

func mayView(viewer chat.Viewer, m match.Match) bool {
	if viewer.User == "" {
		return !pass.IsSecret(m)
	}
	return pass.IsSeated(m, viewer)
}

func (p pages) Page(ctx context.Context, viewer chat.Viewer) (page chat.Page, err error) {
	found, err := p.load(viewer)
	if err != nil {
		return page, err
	}
	v := view.New(view.PagePlatform, found.profile.Language, viewer.Language, found.display.Language)
	options := view.PageOptions{
		Viewer: match.Player{User: viewer.User}, Profile: found.profile, Ladder: p.env.Ladder,
		Names: p.names(ctx, v, found.match), Rematch: found.rematch, AnswersOnly: found.display.AnswersOnly,
	}
	var outage time.Time
	if found.match.IsTimed() {
		if outage, err = p.env.Outage(found.match.Place.Platform); err != nil {
			return page, err
		}
	}
	seesOwnTurn := found.match.ToMove() == options.Viewer
	class := fair.Live
	if viewer.User == "" {
		class = fair.Asked
	}
	err = p.env.Work.ComposePage(ctx, fair.OwnerAt(found.match.PlaceOf(viewer.User), viewer.User), class, func() {
		options.Now = p.env.Clock.Now()
		m := found.match
		if seesOwnTurn {
			m, _ = m.Seen(m.Position, options.Now)
		}
		if options.Offline = !outage.IsZero(); options.Offline {
			m = m.Credit(outage, options.Now)
		}
		page = v.Page(m, options)
	})
	if err == nil && seesOwnTurn {
		err = p.env.StartClock(found.match)
	}
	if errors.Is(err, work.ErrBusy) {
		err = chat.ErrBusy
	}
	page.Private = pass.IsSecret(found.match)
	return page, err
}

// names calls a player whom the platform does not name by a number.
func (p pages) names(ctx context.Context, v view.View, m match.Match) map[string]string {
	ctx, cancel := context.WithTimeout(ctx, nameTime)
	defer cancel()
	names := p.env.PlayerNames(ctx, m)
	for i, player := range []match.Player{m.Player(m.Host), m.Guest()} {
		names[player.User] = cmp.Or(names[player.User], v.String("page.nameless", text.Args{"Number": i + 1}))
	}
	return names
}

// Act makes a request in the game's own place, so that it meets the same limits and handlers as one from the chat.
func (p pages) Act(ctx context.Context, viewer chat.Viewer, action chat.PageAction) (chat.PageAnswer, error) {
	found, err := p.load(viewer)
	if err != nil {
		return chat.PageAnswer{}, err
	}
	if viewer.User == "" {
		return chat.PageAnswer{}, chat.ErrNoPage
	}
	if found.match, err = p.env.CreditOutage(found.match); err != nil {
		return chat.PageAnswer{}, err
	}
	// A deadline that has passed either ends the game in a moment, or is moved once the platform
	// is back after an outage. A page can ask before that, so it is to ask again.
	if m := found.match; m.Phase != match.Over && !m.Deadline.IsZero() && !p.env.Clock.Now().Before(m.Deadline) {
		return chat.PageAnswer{}, chat.ErrBusy
	}
	place := found.match.PlaceOf(viewer.User)
	request := chat.Request{
		ID: eventID(found.match, viewer, action), Platform: place.Platform, Server: place.Server, Channel: place.Channel,
		Parent: found.display.Parent, User: viewer.User, Language: viewer.Language, FromPage: true,
		Can: chat.Capabilities{SeatPeople: !place.IsPrivate(), PadSize: found.display.PadSize, AnswersOnly: found.display.AnswersOnly},
	}
	if control, ok := view.PageControl(found.match, action); ok && action.ID != "" && len(action.ID) <= chat.MaxPageActionID {
		request.Control, request.Choice = control.Encode(), action.Text
	}
	var reply pageReply
	call := command.NewCall(p.env, request, &reply)
	answer := chat.PageAnswer{Refused: p.observed(ctx, call) != "done", MayClear: reply.mayClear}
	if len(reply.words) > 0 { // names may have to be fetched
		answer.Words = view.PageWords(reply.words, p.names(ctx, call.View, found.match))
	}
	return answer, nil
}

// eventID names the seat, so that nobody can use up another's id, and not the user, since ids outlast delete-my-data.
func eventID(m match.Match, viewer chat.Viewer, action chat.PageAction) string {
	isHost := m.Player(m.Host).User == viewer.User
	return fmt.Sprintf("page %d %t %.*s", m.ID, isHost, chat.MaxPageActionID, action.ID)
}

func (p pages) Watch(id match.ID, changed func()) (stop func()) { return p.env.Watch(id, changed) }

// pageReply keeps the words that a page's request is answered with.
type pageReply struct {
	words    chat.Text
	mayClear bool
}

func (r *pageReply) Whisper(_ context.Context, message chat.Message) error {
	r.words = text.Join(" ", r.words, message.Text)
	r.mayClear = slices.ContainsFunc(message.Buttons, view.ClearsPlan)
	return nil
}

func (*pageReply) Post(context.Context, chat.Message) (string, error) { return "", chat.ErrGone }
func (*pageReply) Update(context.Context, chat.Message) error         { return chat.ErrGone }
