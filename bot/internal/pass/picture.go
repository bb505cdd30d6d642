package pass

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/fair"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/render"
)

// picturesAMinute is for each game.
const picturesAMinute = 120

// picture is what an address says to draw. Short names keep the address short.
type picture struct {
	Game match.ID `json:"g"`
	// Position makes the address a new one after an undo, since platforms keep what they have fetched.
	Position uint32          `json:"p"`
	Moves    int             `json:"m"`
	Numbers  bool            `json:"n,omitempty"`
	Theme    render.Theme    `json:"t,omitempty"`
	Ghost    *game.Point     `json:"o,omitempty"`
	Frames   []render.Area   `json:"f,omitempty"`
	Threats  []game.Threat   `json:"w,omitempty"`
	Opening  *render.Opening `json:"z,omitempty"`
}

func pictureClaim(m match.Match, spec string) string { return "picture " + nameOf(m) + " " + spec }

// PictureURLs returns the way to address the pictures of a match's board, or nil if they may have no address.
func (k *Keeper) PictureURLs(m match.Match) func(render.Options) (string, error) {
	if k.URL == "" || IsSecret(m) {
		return nil
	}
	return func(o render.Options) (string, error) {
		encoded, err := json.Marshal(picture{m.ID, m.Position, m.Game.Len(), o.MoveNumbers, o.Theme, o.Ghost, o.Frames, o.Threats, o.Opening})
		if err != nil {
			return "", err
		}
		spec := base64.RawURLEncoding.EncodeToString(encoded)
		// One picture has one address all day, so that a platform fetches it once.
		token, err := k.sign(pictureClaim(m, spec), k.Clock.Now().Truncate(day).Add(day+pictureLife))
		return fmt.Sprintf("%s/p/%s.%s.png", k.URL, spec, token), err
	}
}

// Picture implements chat.Passes.
func (k *Keeper) Picture(ctx context.Context, name string) ([]byte, error) {
	name, isPNG := strings.CutSuffix(name, ".png")
	spec, token, _ := strings.Cut(name, ".")
	var p picture
	if encoded, err := base64.RawURLEncoding.DecodeString(spec); !isPNG || err != nil || json.Unmarshal(encoded, &p) != nil {
		return nil, chat.ErrNoPage
	}
	m, err := k.watchable(p.Game)
	if err != nil {
		return nil, err
	}
	if _, err := k.verify(pictureClaim(m, spec), token); err != nil {
		return nil, err
	}
	if k.pictures.Take(nameOf(m), 1, k.Clock.Now()) > 0 {
		return nil, chat.ErrBusy
	}
	// After an undo this is a later position than was meant. The edit that shows the undo is then on its way.
	shown := m.Game.Undo(max(m.Game.Len()-p.Moves, 0))
	options := render.Options{MoveNumbers: p.Numbers, Theme: p.Theme, Ghost: p.Ghost, Frames: p.Frames, Threats: p.Threats, Opening: p.Opening}
	return k.Work.Painter(ctx, fair.OwnerAt(m.Place, ""), fair.Asked).PNG(shown, options)
}
