package render_test

import (
	"bytes"
	"image/gif"
	"strings"
	"testing"

	"gomokubot/game"
	"gomokubot/render"
)

func TestAPassDrawsNoStoneAndNoMark(t *testing.T) {
	g, _ := game.New(game.Renju, 15, game.Pass, game.Point{Col: 7, Row: 7}, game.Pass)
	if text := render.Text(g, render.Options{}); strings.Count(text, "O") != 1 || strings.ContainsAny(text, "X(") {
		t.Errorf("got\n%s", text)
	}
	if _, err := render.PNG(g, render.Options{MoveNumbers: true, Mistake: &game.Pass}); err != nil {
		t.Error(err)
	}
	data, err := render.GIF(g, "")
	if err != nil {
		t.Fatal(err)
	}
	if replay, err := gif.DecodeAll(bytes.NewReader(data)); err != nil || len(replay.Image) != g.Len()+1 {
		t.Errorf("the replay: %v", err)
	}
}
