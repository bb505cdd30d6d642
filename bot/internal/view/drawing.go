package view

import (
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/render"
)

// drawing returns a message that holds only the position: as its image, or as its text.
func (v View) drawing(g game.Game, options BoardOptions, picture render.Options) (chat.Message, error) {
	if options.TextOnly || options.Profile.Theme == TextTheme {
		if options.OneMessage && g.Size() > widestText {
			return v.narrowText(g, picture), nil
		}
		lines, legend := render.Text(g, picture), v.Text("board.legend", nil)
		if last, _ := g.Last(); picture.Mistake != nil && *picture.Mistake == last { // its marks take the brackets' place
			legend = v.Text("board.legend-stones", nil)
		}
		if options.familiar {
			legend, picture.Frames = v.Text("board.legend-stones", nil), nil
		}
		legend = v.withForbidden(legend, g)
		if picture.Ghost != nil {
			legend = sentences(legend, v.Text("board.legend-ghost", nil))
		}
		if len(picture.Line) > 0 {
			legend = sentences(legend, v.Text("board.legend-line", nil))
		}
		if picture.Mistake != nil {
			legend = sentences(legend, v.Text("board.legend-mistake", nil))
		}
		if picture.Better != nil {
			legend = sentences(legend, v.Text("board.legend-better", nil))
		}
		return chat.Message{Text: text.Join("\n", span(chat.Block, lines), sentences(legend, v.openingLegend(picture.Opening), v.marksLegend(picture)))}, nil
	}
	picture.Theme = render.Theme(options.Profile.Theme)
	picture.MoveNumbers = picture.MoveNumbers || options.Profile.Numbers == On
	file := &chat.Attachment{Name: "board.png", Alt: v.markedAlt(g, picture)}
	var err error
	if options.PictureURL != nil {
		file.URL, err = options.PictureURL(picture)
	} else {
		file.Data, err = options.Painter.PNG(g, picture)
	}
	message := chat.Message{File: file}
	if v.onPaper && !options.familiar { // rules, openings and reviews speak of black and white
		message.Text = v.Text("board.legend-stones", nil)
	}
	return message, err
}
