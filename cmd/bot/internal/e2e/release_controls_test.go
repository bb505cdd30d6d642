package e2e

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	discordtest "gomokubot/internal/standin/discord"
	pgtest "gomokubot/internal/standin/postgres"
	telegramtest "gomokubot/internal/standin/telegram"
)

var recordRelease = flag.Bool("record", false, "have -program write the database and the messages in "+releaseFolder)

// oldControl is a button or a menu that the release posted, in a channel and between members of its own.
type oldControl struct {
	// id is the second field of the control's data.
	id string
	// post has the release show it.
	post func(w *world) discordtest.Message
	// user is 0 for ann and 1 for bob. choice is empty for a button.
	user         int
	choice, want string
}

func board(options, moves string) func(*world) discordtest.Message {
	return func(w *world) discordtest.Message { return w.duel(w.channel, options, moves) }
}

// answer is the answer to the last of ann's commands.
func answer(lines ...string) func(*world) discordtest.Message {
	return func(w *world) (m discordtest.Message) {
		for _, line := range lines {
			m = w.ann.Run(w.channel, strings.ReplaceAll(line, "BOB", w.bob.ID)).Wait()
		}
		return m
	}
}

// after is the answer when ann uses a button or a choice on an earlier message.
func after(earlier func(*world) discordtest.Message, label string) func(*world) discordtest.Message {
	return func(w *world) discordtest.Message {
		m := earlier(w)
		if _, ok := m.Button(label); ok {
			return w.ann.Press(m, label).Wait()
		}
		return w.ann.Pick(m, label).Wait()
	}
}

func oldControls() []oldControl {
	challenge, live, over := answer("/gomoku start opponent:BOB"), board("", "a1 b2"), board("", thrown)
	swap2 := func(w *world) discordtest.Message {
		w.duel(w.channel, "opening:swap2", "")
		return answer("/move point:c3", "/move point:c4", "/move point:d6")(w)
	}
	review := func(w *world) discordtest.Message {
		return w.reviewed(answer("/gomoku review moves:" + strings.ReplaceAll(thrown, " ", ""))(w))
	}
	games := func(w *world) discordtest.Message {
		for range 12 {
			w.ann.Run(w.discord.NewTextChannel(), "/gomoku start").Wait()
		}
		return answer("/gomoku games")(w)
	}
	puzzle := answer("/gomoku puzzle difficulty:easy")
	return []oldControl{
		{"accept", challenge, 1, "", "Your move"},
		{"decline", challenge, 1, "", "declined"},
		{"withdraw", challenge, 0, "", "withdr"},
		{"move", live, 0, "c3", "played c3"},
		{"column", live, 0, "o", "o15"},
		{"row", after(live, "o"), 0, "o15", "played o15"},
		{"point", board("opening:center", ""), 0, "", "played h8"},
		{"undo", live, 0, "", "asks to take back"},
		{"accept-undo", after(live, "Undo"), 1, "", "agreed"},
		{"decline-undo", after(live, "Undo"), 1, "", "declined"},
		{"draw", live, 0, "", "offers a draw"},
		{"accept-draw", after(live, "Offer draw"), 1, "", "Rematch"},
		{"decline-draw", after(live, "Offer draw"), 1, "", "declined"},
		{"ask-resign", live, 0, "", "Keep playing"},
		{"resign", after(live, "Resign"), 0, "", "You resigned"},
		{"keep-playing", after(live, "Resign"), 0, "", "goes on"},
		{"take-black", swap2, 1, "", "Your move, ANN (white)"},
		{"take-white", swap2, 1, "", "Your move, BOB (white)"},
		{"add-two", swap2, 1, "", "stone 4 of 5"},
		{"hint", answer("/gomoku start"), 0, "", "Play h8"},
		{"stop", answer("/gomoku exhibition black:stuck white:stuck"), 0, "", "stopped"},
		{"rematch", over, 0, "", "wants a rematch"},
		{"step", review, 0, "1", "Move 1: black played h8"},
		{"step", review, 0, "", "Move 5: black played j8"},
		{"mistake", after(review, "1"), 0, "", "6. a1"},
		{"retry", review, 0, "", "Your move"},
		{"review", over, 0, "", "6. a1"},
		{"replay", over, 0, "", ".gif"},
		{"column", puzzle, 0, "a", "a15"},
		{"row", after(puzzle, "a"), 0, "a15", "Try again"},
		{"solution", puzzle, 0, "", "Try again"},
		{"again", after(puzzle, "Solution"), 0, "", "Force a win"},
		{"next-puzzle", puzzle, 0, "", "Force a win"},
		{"games", games, 0, "", "Previous"},
		{"help", answer("/gomoku help"), 0, "", "Fair openings"},
		{"forget", answer("/gomoku delete-my-data"), 0, "", "is deleted"},
		{"cancel", answer("/gomoku delete-my-data"), 0, "", "Nothing was changed"},
	}
}

// recording says when the release wrote its database, and what it had posted for each of oldControls.
type recording struct {
	Time  time.Time
	Posts []recordedPost
	// LastID is the last that the stand-in gave out.
	LastID string
}

type recordedPost struct{ Message, Data string }

// seats makes each control's channel and members. They come first, so the stand-in gives them the same ids in every run.
func (w *world) seats() (seats []*world) {
	for range oldControls() {
		seats = append(seats, &world{T: w.T, discord: w.discord, channel: w.discord.NewTextChannel(), ann: w.discord.NewUser("ann"), bob: w.discord.NewUser("bob")})
	}
	return seats
}

func (w *world) record(seats []*world) {
	w.start()
	var r recording
	for n, c := range oldControls() {
		m := c.post(seats[n])
		var data []string
		for _, b := range m.Buttons {
			data = append(data, b.CustomID)
		}
		if c.choice != "" {
			data = nil
			for _, menu := range m.Menus {
				data = append(data, menu.CustomID)
			}
		}
		i := slices.IndexFunc(data, func(d string) bool { return strings.Split(d, ":")[1] == c.id })
		if i < 0 {
			w.Fatalf("there is no %s on %v", c.id, m)
		}
		r.Posts = append(r.Posts, recordedPost{m.ID, data[i]})
	}
	w.stop()
	r.Time, r.LastID = time.Now().UTC(), w.discord.NewUser("last").ID
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err := packer.Write(w.read(filepath.Join(w.folder, "gomoku.db")))
	listed, listErr := json.MarshalIndent(r, "", "\t")
	w.must(errors.Join(err, listErr, packer.Close()))
	w.must(errors.Join(os.WriteFile(releaseFolder+"/gomoku.db.gz", packed.Bytes(), 0o600), os.WriteFile(releaseFolder+"/posts.json", listed, 0o600)))
}

// useIDsBefore has the stand-in give out ids until the next is the given one.
func (w *world) useIDsBefore(id string) {
	next, _ := strconv.ParseUint(id, 10, 64)
	for last := uint64(0); last < next-1<<22; {
		last, _ = strconv.ParseUint(w.discord.NewUser("nobody").ID, 10, 64)
	}
}

// repost puts a recorded control back in its channel, on a message with the id that it had.
func (w *world) repost(c oldControl, post recordedPost) discordtest.Message {
	component := fmt.Sprintf(`{"type":2,"style":1,"label":"old","custom_id":%q}`, post.Data)
	if c.choice != "" {
		component = fmt.Sprintf(`{"type":3,"custom_id":%q,"options":[{"label":"old","value":%q}]}`, post.Data, c.choice)
	}
	w.useIDsBefore(post.Message)
	body := `{"content":"old","allowed_mentions":{"parse":[]},"components":[{"type":1,"components":[` + component + `]}]}`
	status, answer := w.request(http.DefaultClient, http.MethodPost, w.discord.URL+"/channels/"+w.channel.ID+"/messages", body,
		"Authorization", "Bot "+w.discord.Token, "User-Agent", "DiscordBot (gomokubot, test)")
	shown := w.channel.Messages()
	if status != http.StatusOK || shown[0].ID != post.Message {
		w.Fatalf("message %s was not put back: %s", post.Message, answer)
	}
	return shown[0]
}

// shows reports whether a message has the words in its text, or in the name of a control or a file.
func shows(m discordtest.Message, words string) bool {
	return strings.Contains(fmt.Sprint(m.Text(), m.Buttons, m.Menus), words) ||
		slices.ContainsFunc(m.Files, func(file discordtest.File) bool { return strings.Contains(file.Name, words) })
}

func TestTheControlsThatTheReleasePostedWorkOnItsDatabase(t *testing.T) {
	w := newWorld(t)
	if *recordRelease {
		w.record(w.seats())
		return
	}
	w.pressOldControls(t, "")
}

func TestTheControlsThatTheReleasePostedWorkOnItsDatabaseInPostgreSQL(t *testing.T) {
	newWorld(t).pressOldControls(t, pgtest.New(t))
}

// pressOldControls runs on the release's file, or on a copy of it at a PostgreSQL URL.
func (w *world) pressOldControls(t *testing.T, url string) {
	seats, controls := w.seats(), oldControls()
	var r recording
	w.must(json.Unmarshal(w.read(releaseFolder+"/posts.json"), &r))
	if len(r.Posts) != len(controls) {
		t.Fatalf("the release posted %d controls, and %d are tried", len(r.Posts), len(controls))
	}
	unpacker, err := gzip.NewReader(bytes.NewReader(w.read(releaseFolder + "/gomoku.db.gz")))
	w.must(err)
	database, err := io.ReadAll(unpacker)
	w.must(errors.Join(err, os.WriteFile(filepath.Join(w.folder, "gomoku.db"), database, 0o600)))
	inOrder(t, w.tool("", 1, "doctor"), "ok       database", "all sound")
	if url != "" {
		_, err := runMigrate(t, "--db", filepath.Join(w.folder, "gomoku.db"), url)
		w.must(err)
		w.usePostgres(url)
	}

	var posted []discordtest.Message
	for n, c := range controls {
		posted = append(posted, seats[n].repost(c, r.Posts[n]))
		w.discord.Advance(time.Second) // keeps within the rate limit
	}
	w.useIDsBefore(r.LastID) // or the bot would take a press for one that it has handled
	w.ahead = time.Until(r.Time.Add(time.Second))
	w.start()
	for n, c := range controls {
		s := seats[n]
		user := []*discordtest.User{s.ann, s.bob}[c.user]
		if c.choice == "" {
			user.Press(posted[n], "old").Wait()
		} else {
			user.Pick(posted[n], "old").Wait()
		}
		want := strings.NewReplacer("ANN", s.ann.Mention(), "BOB", s.bob.Mention()).Replace(c.want)
		w.discord.Wait(fmt.Sprintf("%s to show %q", r.Posts[n].Data, want), func() bool {
			return slices.ContainsFunc(append(s.channel.Messages(), s.channel.Whispers(user)...), func(m discordtest.Message) bool { return shows(m, want) })
		})
	}
}

// Telegram's buttons carry the same controls, after an owner and a menu's choice.
func TestTheReleasesButtonsWorkOnTelegram(t *testing.T) {
	w := onTelegram(t)
	w.duel(w.group, "", "a1 b2")
	press := func(user *telegramtest.User, data string) *telegramtest.Press {
		w.breathe()
		w.group.SetKeyboard(w.group.Wait(), [][]telegramtest.Button{{{Text: "old", Data: data}}})
		return user.Press(w.group.Wait(), "old")
	}
	press(w.ann, "0|c3|g:move:1:4").Wait()
	w.only(w.group, "black played c3")
	w.alerted(press(w.bob, "0|d4|g:move:1:4"), "out of date")

	press(w.bob, "0|o|g:column:1:5").Wait()
	if _, ok := w.group.Wait().Button("o15"); !ok {
		t.Errorf("want the column's points, got %v", w.group.Wait())
	}
	press(w.bob, "0|o15|g:row:1:5").Wait()
	if board := w.only(w.group, "white played o15"); !hasPad(board) {
		t.Errorf("want a pad, got %v", board)
	}

	press(w.ann, "0||g:draw:1:6").Wait()
	w.only(w.group, "offers a draw")
	press(w.ann, "0||g:ask-resign:1:6").Wait()
	w.group.SeenBy(w.ann).Wait("Resign your game")
}
