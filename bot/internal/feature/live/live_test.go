package live_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"gomokubot/bot"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/featuretest"
)

func withPage(o *bot.Options) { o.PageURL = "https://gomoku.example" }

var gameNumber = regexp.MustCompile(`Game (\d+)`)

// listed returns the numbers of a list's games, and of those to which it has a watchers' link.
func listed(list featuretest.Shown) (games, watchable string) {
	var all, linked []string
	for _, found := range gameNumber.FindAllStringSubmatch(list.String(), -1) {
		all = append(all, found[1])
	}
	for _, b := range list.Buttons {
		if number := strings.TrimPrefix(b.Label, "Watch game "); b.URL != "" {
			linked = append(linked, number)
			if !strings.HasPrefix(b.URL, "https://gomoku.example/g/"+number+"/#w=") {
				linked = append(linked, b.URL)
			}
		}
	}
	return strings.Join(all, " "), strings.Join(linked, " ")
}

func expect(w *featuretest.World, list featuretest.Shown, games, watchable string) {
	w.Helper()
	if gotGames, gotWatchable := listed(list); gotGames != games || gotWatchable != watchable {
		w.Errorf("want games %q with links to %q, got links to %q under: %v", games, watchable, gotWatchable, list)
	}
}

func in(channel, parent string, m featuretest.Member) featuretest.Member {
	m.Channel, m.Parent = channel, parent
	return m
}

func TestOnlyTheServersPublicGamesAreListed(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		eve, abroad := w.Member("eve"), w.Member("fay")
		abroad.Server, abroad.Channel = "another", "far"
		eve.Say("start private:true").Private()
		abroad.Say("start").Public()
		w.Member("gus").Say("find").Public()
		eve.Say("live").Private("no game to watch")

		board := w.Duel("", "h8 a1")
		list := eve.Say("live").Private("going on: 1", "ann against bob", "server/channel/"+board.ID, "2 moves")
		expect(w, list, "4", "")
		if len(list.Buttons) > 0 {
			t.Errorf("there is no page, but got %+v", list.Buttons)
		}
		w.Bob.Press(w.Bob.Say("resign").Private(), "Resign")
		eve.Press(eve.Say("live").Private("no game to watch"), "Play")

		eve.Server = ""
		eve.Say("live").Private("use it in one")
	})
}

func TestAWatchersLinkGoesOnlyToThoseWhoSurelySeeTheGame(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say("start").Public()
		in("staff", "", w.Bob).Say("start").Public()
		in("private-thread", "channel", w.Member("fay")).Say("start").Public()
		admin := w.Member("gus")
		admin.Admin = true
		admin.Say("settings threads:on").Private()
		admin.Say("start")
		in("staff", "", w.Member("hal")).Say("start")

		eve := w.Member("eve")
		for _, c := range []struct {
			asker     featuretest.Member
			watchable string
		}{
			{eve, "4 1"},
			{in("lobby", "", eve), ""},
			{in("lobby", "", w.Bob), "2"},
			{in("staff", "", eve), "5 2"},
			{in("private-thread", "channel", eve), "4 3 1"},
		} {
			expect(w, c.asker.Say("live").Private(), "5 4 3 2 1", c.watchable)
		}
	}, withPage)
}

func TestAListThatOthersMaySeeHoldsNoSecret(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("", "h8")
		eve := w.Member("eve")
		eve.Can.Whisper, eve.PrivateChannel = false, "eve"
		list := eve.Say("live").Private()
		expect(w, list, "1", "")
		if onward := eve.Press(list, "Watch game 1").Private(); onward.Buttons[0].Opens != "page_1" {
			t.Errorf("got %+v", onward)
		}
	}, withPage)
}

func TestTheListHasPagesWithTheBestGamesFirst(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("", "h8")
		for i := range 6 {
			if i == 2 {
				w.Pass(time.Hour)
				w.Bob.Say("move point:a1")
			}
			w.Member(fmt.Sprint("player", i)).Say("start").Public()
		}
		first := w.Ann.Say("live").Private("going on: 7", "page 1 of 2", "quiet since")
		expect(w, first, "1 7 6 5 4 3", "1 7 6 5 4 3")

		w.Restart(time.Second)
		w.SetOnline(true)
		second := w.Ann.Press(first, "Next").Private("page 2 of 2")
		if expect(w, second, "2", "2"); second.ID != first.ID {
			t.Error("the page was not turned in place")
		}
		expect(w, w.Ann.Press(second, "Previous").Private(), "1 7 6 5 4 3", "1 7 6 5 4 3")

		w.Bob.Press(w.Bob.Say("resign").Private(), "Resign")
		shrunk := w.Ann.Press(first, "Next").Private("going on: 6")
		if shrunk.Says("page") || slices.ContainsFunc(shrunk.ButtonRows(), func(row []chat.Button) bool { return row[0].URL == "" }) {
			t.Errorf("one page is left, but got %+v", shrunk)
		}
		w.Ann.Use(first, "p:live:0:0:-1", "").Private("out of date")
	}, withPage)
}

func TestAChannelThatPlaysTheAIIsListed(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		abroad := in("far", "", w.Ann)
		abroad.Server = "another"
		for _, ann := range []featuretest.Member{in("hall", "", w.Ann), abroad} {
			ann.Say("vote").Public()
			ann.Say("vote point:h8").Private("counts")
		}
		if list := w.Ann.Say("live").Private("Voting against the AI"); strings.Count(list.String(), "hall") != 1 || list.Says("far") {
			t.Errorf("got %v", list)
		}
	})
}
