// Package view turns matches and records into messages: words, a picture and controls.
package view

import (
	"strconv"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// View makes messages in one language.
type View struct {
	text.Printer
	// reader is set by For.
	reader match.Player
	// watching is set on a page whose reader does not play.
	watching bool
	// onPaper is set by beside.
	onPaper bool
}

// New returns the view for a platform, in the first of the languages that the bot speaks.
func New(platform string, languages ...string) View {
	return View{Printer: text.For(languages...).On(platform)}
}

func span(format chat.Format, value string) chat.Text {
	return chat.Text{{Format: format, Value: value}}
}

// Mention returns the text that names a user.
func Mention(user string) chat.Text { return span(chat.Mention, user) }

// Channels returns the text that lists channels.
func Channels(ids ...string) chat.Text {
	names := make([]chat.Text, len(ids))
	for i, id := range ids {
		names[i] = span(chat.ChannelName, id)
	}
	return text.Join(", ", names...)
}

// Moment returns the text that names a time.
func Moment(t time.Time) chat.Text { return span(chat.Time, strconv.FormatInt(t.Unix(), 10)) }

// link leads to a match's board, or to its channel while it has none that a link can reach.
func link(m match.Match, display storage.Display) chat.Text {
	if m.ByLink() { // see boardButtons
		return nil
	}
	if m.Private || display.Board.Channel != m.Place.Channel {
		return Channels(m.Place.Channel)
	}
	return span(chat.Link, m.Place.Server+"/"+m.Place.Channel+"/"+display.Board.Message)
}

// Player returns the text that names a player.
func (v View) Player(p match.Player) chat.Text {
	switch {
	case p.IsAI():
		return v.Text("board.ai", text.Args{"Level": p.Level})
	case p.User == "":
		return v.Text("board.forgotten", nil)
	default:
		return Mention(p.User)
	}
}

// Say returns a message that is only words.
func (v View) Say(key string, args text.Args) chat.Message {
	return chat.Message{Text: v.Text(key, args)}
}

// terms names a game's rule and size.
func (v View) terms(g game.Game) string {
	return v.String("board.terms", text.Args{"Rule": v.String("rule."+g.Rule().String(), nil), "Size": g.Size()})
}

func (v View) duration(d time.Duration) string {
	switch day := 24 * time.Hour; {
	case d%day == 0:
		return v.String("time.days", text.Args{"Count": int(d / day)})
	case d%time.Hour == 0:
		return v.String("time.hours", text.Args{"Count": int(d / time.Hour)})
	default:
		return v.String("time.minutes", text.Args{"Count": int(d / time.Minute)})
	}
}

func (v View) button(key string, style chat.Style, control Control, meantFor match.Player) chat.Button {
	return chat.Button{Label: v.String(key, text.Args{"Arg": control.Arg}), Data: control.Encode(), Style: style, For: meantFor.User}
}
