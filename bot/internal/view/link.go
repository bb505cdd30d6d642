package view

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/rating"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// Invite makes a challenge link with the usual terms. It is the name of the command too.
const Invite Intent = "invite"

const invitationPrefix = "play-"

// IsInvitation reports whether a word is meant as the code of a challenge link, whole or not.
func IsInvitation(word string) bool { return strings.HasPrefix(word, invitationPrefix) }

func invitationCode(m match.Match) string {
	return fmt.Sprint(invitationPrefix, m.ID, "-", m.Link.Secret)
}

// ReadInvitation returns the parts of a link's code. Those of a bad one fit no match.
func ReadInvitation(code string) (_ match.ID, secret string) {
	number, secret, _ := strings.Cut(strings.TrimPrefix(code, invitationPrefix), "-")
	id, _ := strconv.ParseUint(number, 10, 64)
	return match.ID(id), secret
}

// linkCard is the message of a match by link that nobody has joined. It shows the host their link, or what became of it.
func (v View) linkCard(m match.Match) chat.Message {
	args := text.Args{"Number": m.ID, "Deadline": Moment(m.Deadline)}
	if m.Phase == match.Over {
		card := v.Say("link."+string(m.Outcome.Reason), args)
		card.Buttons = []chat.Button{v.inviteButton()}
		return card
	}
	code, terms := invitationCode(m), v.matchTerms(m)
	share := &chat.Share{Code: code, Words: v.String("link.message", text.Args{"Terms": terms})}
	role := "link.plays-" + m.Host.String()
	if m.SidesOpen() {
		role = map[game.Color]string{game.Black: "link.opens", game.White: "link.picks"}[m.Host]
	}
	return chat.Message{
		Text: text.Join("\n\n",
			text.Join("\n", v.Text("link.send", nil), span(chat.Invitation, code)),
			text.Join("\n", terms, sentences(v.Text(role, nil), v.Text("link.deadline", args)))),
		Buttons: []chat.Button{
			{Label: v.String("button.share", nil), Style: chat.Suggested, Share: share},
			v.button("button.withdraw", chat.Quiet, boardControl(m).To(Intent(match.Withdraw), ""), m.Player(m.Host)),
		},
	}
}

// inviteButton makes a challenge link.
func (v View) inviteButton() chat.Button {
	return v.button("button.invite", chat.Quiet, Control{Intent: Invite}, match.Player{})
}

// OfferToInvite returns a message of the catalogue whose way out is a challenge link.
func (v View) OfferToInvite(key string) chat.Message {
	return chat.Message{Text: v.Text(key, nil), Buttons: []chat.Button{v.inviteButton()}}
}

// InviteElsewhere leads from a group to the private chat, since anyone who saw a link could use it.
func (v View) InviteElsewhere() chat.Message {
	message := v.Say("link.in-private", nil)
	message.Buttons = []chat.Button{{Label: v.String("button.invite", nil), Style: chat.Suggested, Opens: string(Invite)}}
	return message
}

// addInviting adds challenge links to a page of the help, on a platform that has them.
func (v View) addInviting(help *chat.Message, page string, commands []chat.Command) {
	if !slices.ContainsFunc(commands, func(c chat.Command) bool { return c.Name == string(Invite) }) {
		return
	}
	if page == "members" {
		help.Text = text.Join("\n\n", v.Text("link.help", nil), help.Text)
	}
	button := v.inviteButton()
	button.NewRow = true
	help.Buttons = append(help.Buttons, button)
}

// inviteFromDraft is the button of a set-up card that makes a link with its terms.
func (v View) inviteFromDraft(on Control, d Draft) chat.Button {
	d.Color, d.Opponent = d.ChosenColor(), Anyone // the color that the card shows
	button := v.button("button.invite", chat.Quiet, on.To(StartDraft, d.arg(NoField)), match.Player{})
	button.NewRow = true
	return button
}

// mostFriends is how many fit under a player's record.
const mostFriends = 10

// Friends lists a player's ratings and results from games by link, if they have any.
func (v View) Friends(pairs []storage.Standing, now time.Time) (lines chat.Text) {
	if len(pairs) == 0 {
		return nil
	}
	var note chat.Text
	for _, pair := range pairs[:min(len(pairs), mostFriends)] {
		if rating.Of(pair, now).IsProvisional() {
			note = v.Text("stats.provisional", nil)
		}
		friend, _ := pair.Friend()
		args := Ranked{Standing: pair}.args(now)
		args["Opponent"] = Mention(friend)
		lines = text.Join("\n", lines, v.Text("link.record", args))
	}
	return text.Join("\n", v.Text("link.records", nil), lines, note)
}
