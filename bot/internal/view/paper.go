package view

import (
	"gomokubot/game"
	"gomokubot/render"
	"gomokubot/storage"
)

func isOnPaper(p storage.Profile) bool { return render.Theme(p.Theme) == render.Paper }

// beside returns the view whose words go with the board that a player sees: on paper the sides are X and O.
func (v View) beside(p storage.Profile) View {
	v.onPaper = isOnPaper(p)
	return v
}

// color names a side.
func (v View) color(c game.Color) string {
	if v.onPaper {
		return v.String("color.paper-"+c.String(), nil)
	}
	return v.String("color."+c.String(), nil)
}

// keySet is the emoji for what stands on a point, on the pad and beside names.
type keySet struct{ black, white, forbidden string }

func keysFor(onPaper bool) keySet {
	if onPaper {
		return keySet{"❌", "⭕", "#"} // the usual sign for a forbidden point would pass for an O
	}
	return keySet{"⚫", "⚪", "🚫"}
}

func (k keySet) of(side game.Color) string {
	if side == game.Black {
		return k.black
	}
	return k.white
}

// sign returns the emoji of a side.
func (v View) sign(side game.Color) string { return keysFor(v.onPaper).of(side) }
