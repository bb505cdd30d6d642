package view

import (
	"strconv"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/render"
)

// VoteCommand starts a channel's game against the AI, and votes in it.
const VoteCommand = "vote"

// VoteEnding is why a channel's game has ended. It is stored.
type VoteEnding string

// The endings.
const (
	VotePlayedOut VoteEnding = "played-out"
	VoteStopped   VoteEnding = "stopped"
	VoteExpired   VoteEnding = "expired"
)

// Vote is a channel's game against the AI.
type Vote struct {
	Subject subject.Subject
	Game    game.Game
	// Side is the channel's. Level and Clock are values of their options.
	Side         game.Color
	Level, Clock string
	IdleLimit    time.Duration
	// Tally has the leader first. Unless it is empty, the move is played when the vote Closes.
	Tally  []render.Votes
	Closes time.Time
	// Won is how many votes the channel's last move had, of Cast.
	Won, Cast int
	// Ending is empty while the game is live. Named are some of its Voters.
	Ending VoteEnding
	Named  []string
	Voters int
}

func (g Vote) control() Control {
	return Control{Subject: g.Subject, Position: uint32(g.Game.Len() + 1)}
}

// IsBallot reports whether a control's data is that of a pad or a menu with which votes are cast.
func IsBallot(data string) bool {
	control, _ := DecodeControl(data)
	return control.Subject.Kind == subject.Vote && IsPointMenu(data)
}

// CountVotes returns how many a tally has in all.
func CountVotes(tally []render.Votes) (total int) {
	for _, votes := range tally {
		total += votes.Count
	}
	return total
}

// VoteBoard returns the channel's one message. Its controls depend on the position alone, so no vote moves them.
func (v View) VoteBoard(g Vote, options BoardOptions) (chat.Message, error) {
	v = v.beside(options.Profile)
	if g.Ending != "" {
		return v.voteEnd(g, options)
	}
	options.Profile.Controls, options.Look = "", Look{}
	message, err := v.votePad(g, g.control(), options)
	status := v.voteStatus(g)
	if message.Thinking = g.Game.Turn() != g.Side; message.Thinking {
		status, message.Targets = v.Text("board.thinking", nil), nil
	}
	message.Text = text.Join("\n", v.voteHeading(g), message.Text, v.voteNews(g), status)
	message.Buttons = append(message.Buttons, v.stopVoteButton(g))
	return message, err
}

// OwnVotePad returns a pad that one member turns.
func (v View) OwnVotePad(g Vote, options BoardOptions) (chat.Message, error) {
	v = v.beside(options.Profile)
	on := g.control()
	on.Private = true
	message, err := v.votePad(g, on, options)
	message.Text = text.Join("\n", message.Text, v.voteNews(g), v.voteStatus(g), v.Text("vote.own-pad", nil))
	if options.Look == (Look{}) { // it stands in for the channel's board
		message.Buttons = append(message.Buttons, v.stopVoteButton(g))
	}
	return message, err
}

func (v View) stopVoteButton(g Vote) chat.Button {
	return v.button("button.stop", chat.Quiet, Control{Intent: AskResign, Subject: g.Subject}, match.Player{})
}

// votePad returns the position with its tally, and the controls that reach every point.
func (v View) votePad(g Vote, on Control, options BoardOptions) (chat.Message, error) {
	options.Profile.Numbers = Off // they would pass for counts
	open, picture := g.Game.Legal(), render.Options{Tally: g.Tally}
	var keys pad
	if options.wantsPad() {
		keys = newPad(g.Game, open, on, options)
		picture.Frames = keys.frames()
	}
	message, err := v.drawing(g.Game, options, picture)
	if message.File == nil && len(g.Tally) > 0 {
		message.Text = sentences(message.Text, v.Text("vote.legend", nil))
	}
	message.Targets = targets(g.Game, open, on)
	if options.wantsPad() {
		v.addPad(&message, keys, nil)
	} else {
		message.Menus = v.menus(g.Game, open, on, options.Look.Column)
	}
	return message, err
}

func (v View) voteHeading(g Vote) chat.Text {
	names := map[game.Color]chat.Text{g.Side: v.Text("vote.channel", nil), g.Side.Opponent(): v.Player(match.Player{Level: g.Level})}
	return text.Join(" · ",
		marked(v.sign(game.Black), names[game.Black]), marked(v.sign(game.White), names[game.White]),
		span(chat.Plain, v.terms(g.Game)), v.Text("choice.clock."+g.Clock, nil))
}

// voteNews tells the channel's last move, and the AI's if that has followed.
func (v View) voteNews(g Vote) (news chat.Text) {
	own := g.Game
	if own.Turn() == g.Side {
		own, news = own.Undo(1), v.lastMove(g.Game)
	}
	last, voted := own.Last()
	if !voted {
		return news
	}
	return sentences(v.Text("vote.played", text.Args{"Point": last, "Won": g.Won, "Cast": g.Cast}), v.whyNoWin(own), news)
}

func (v View) voteStatus(g Vote) chat.Text {
	const mostListed = 5
	args := text.Args{"Number": g.Game.Len() + 1, "Color": v.color(g.Side), "Deadline": Moment(g.Closes), "Total": CountVotes(g.Tally)}
	call := v.Text("vote.call", args)
	if len(g.Tally) == 0 {
		return text.Join("\n", sentences(call, v.Text("vote.waiting", nil)), v.voteTip(g))
	}
	var leaders []chat.Text
	for _, votes := range g.Tally[:min(len(g.Tally), mostListed)] {
		leaders = append(leaders, text.Join("\u00a0", span(chat.Bold, votes.Point.String()), span(chat.Plain, "("+strconv.Itoa(votes.Count)+")")))
	}
	if len(g.Tally) > mostListed {
		leaders = append(leaders, span(chat.Plain, "…"))
	}
	args["Leaders"] = text.Join(" · ", leaders...)
	return text.Join("\n", sentences(call, v.Text("vote.closes", args)), v.Text("vote.tally", args))
}

// voteTip stands where the tally will, so that the first vote does not move the pad. Its example is a free point.
func (v View) voteTip(g Vote) chat.Text {
	example := nearby(g.Game, g.Game.Legal())
	return v.Text("vote.tip", text.Args{"Example": example[len(example)/2]})
}

func (v View) voteEnd(g Vote, options BoardOptions) (chat.Message, error) {
	message, err := v.drawing(g.Game, options, render.Options{MoveNumbers: true})
	message.Text = text.Join("\n", v.voteHeading(g), message.Text, v.voteNews(g), v.voteResult(g), v.voters(g))
	on := Control{Subject: g.Subject}
	message.Buttons = []chat.Button{v.button("button.same-again", chat.Suggested, on.To(PlayAgain, ""), match.Player{})}
	if g.Game.Len() > 0 {
		message.Buttons = append(message.Buttons, v.reviewButtons(on)...)
	}
	return message, err
}

func (v View) voteResult(g Vote) chat.Text {
	switch winner := g.Game.Winner(); {
	case g.Ending != VotePlayedOut:
		return v.Text("vote."+string(g.Ending), text.Args{"Time": v.duration(g.IdleLimit)})
	case winner == game.None:
		return v.Text("outcome.no-moves", nil)
	case winner == g.Side:
		return v.Text("vote.won", nil)
	default:
		return v.Text("vote.lost", nil)
	}
}

func (v View) voters(g Vote) chat.Text {
	if len(g.Named) == 0 {
		return nil
	}
	names := make([]chat.Text, len(g.Named))
	for i, user := range g.Named {
		names[i] = Mention(user)
	}
	args := text.Args{"Names": text.Join(", ", names...), "More": g.Voters - len(names)}
	if g.Voters > len(names) {
		return v.Text("vote.voters-and-more", args)
	}
	return v.Text("vote.voters", args)
}

// VoteReceipt is a vote that has been stored.
type VoteReceipt struct {
	Point game.Point
	// Before is the member's earlier vote on this move, if they had one.
	Before *game.Point
}

// VoteReceipt tells a member that their vote counts. It has no controls, so that Telegram can show it as an alert.
func (v View) VoteReceipt(r VoteReceipt) chat.Message {
	key := "vote.counted"
	if r.Before != nil && *r.Before != r.Point {
		key = "vote.changed"
	}
	return v.Say(key, text.Args{"Point": r.Point, "Before": r.Before})
}

// AskToStopVote asks the starter or an admin whether they mean it.
func (v View) AskToStopVote(about subject.Subject) chat.Message {
	message := v.Say("vote.confirm-stop", nil)
	message.Buttons = []chat.Button{
		v.button("button.stop", chat.Destructive, Control{Intent: Intent(match.Stop), Subject: about, Private: true}, match.Player{}),
		v.button("button.keep-playing", chat.Quiet, Control{Intent: Cancel, Private: true}, match.Player{}),
	}
	return message
}
