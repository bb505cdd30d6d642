package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"gomokubot/game"
	discordtest "gomokubot/internal/standin/discord"
)

// manner is how a table plays.
type manner struct {
	name string
	// terms are options of the command, and openings are taken in turn.
	terms    string
	openings []string
	rule     game.Rule
	size     int
	// One of these is the time that terms give a player, if any.
	perMove, inAll time.Duration

	// alone leaves white to the AI. types sends some moves as commands, which can arrive late, and so count for a later turn.
	alone, types bool
	// shaky is set if the bot loses its permissions now and then, and friends if it can
	// only answer. It may then wait to be asked. Anywhere else it must deliver every board unasked.
	shaky, friends bool
	onPage, plans  bool
	// walksOff has a player leave some games to the clock, in a full run.
	walksOff bool
	// takesDetours has the players undo, offer draws and resign.
	takesDetours bool
	// onTelegram plays there, in a group unless byLink is set.
	onTelegram, byLink bool
}

func (m manner) getsEveryBoard() bool { return !m.shaky && !m.friends }

// soakManners are the tables of plain games. Only those with a clock of minutes ever lose on time.
var soakManners = []manner{
	{name: "duels", types: true},
	{name: "games against the AI", types: true, alone: true},
	{name: "duels without permissions", types: true, shaky: true},
	{name: "games against the AI without permissions", types: true, alone: true, shaky: true},
	{name: "duels with detours", takesDetours: true},
	{name: "games against the AI with detours", takesDetours: true, alone: true},
	{name: "friends' games", friends: true},
	{name: "games on the page", onPage: true, terms: "clock:1h", perMove: time.Hour},
	{name: "timed games on the page", onPage: true, terms: "clock:30+5", inAll: 30 * time.Minute},
	{name: "games with a clock for a move", terms: "clock:5m", perMove: 5 * time.Minute, walksOff: true},
	{name: "games with a clock for the game", terms: "clock:5+3", inAll: 5 * time.Minute, walksOff: true},
	{name: "games with conditional moves", plans: true, terms: "clock:1d", perMove: day},
	{name: "games with an opening", size: 11, openings: []string{"swap2", "swap", "pro", "long-pro"}},
	{name: "games with a renju opening", size: 11, rule: game.Renju, openings: []string{"taraguchi10", "soosyrv8"}},
	{name: "games in a Telegram group", onTelegram: true, terms: "clock:1d", perMove: day},
	{name: "games by link", onTelegram: true, byLink: true, terms: "clock:1d", perMove: day},
}

// soakDeeds is what a full run must have done, besides a whole game in each manner and with each opening.
var soakDeeds = []string{
	"keys of the pad", "picks from its menu", "typed moves", "maps", "typed points among friends",
	"moves on the page", "page actions sent again", "losses on a move's time", "losses on a game's time",
	"swaps", "colors taken", "fifths kept", "conditional replies",
	string(acceptedUndo), string(declinedUndo), string(acceptedDraw), string(declinedDraw), string(resignation), "undone moves repeated", "knockouts",
	"tournaments begun by hand", "tournaments begun on time", "tournament games", "votes", "voted moves", "voted games", "scheduled puzzles",
	"messages sent only once", "calls to Telegram spoilt",
	"kills", "outages", "gateway drops", "repeats", "reorderings", "requests spoilt", "errors of the store", "long failures of the store",
}

func isFullSoak() bool { return *soakKills >= fullKills }

func (s *soak) layTables() {
	for _, m := range soakManners {
		newTable := newMatchTable
		if m.onTelegram {
			newTable = newTelegramTable
		}
		s.tables = append(s.tables, newTable(s, m))
	}
	s.tables = append(s.tables, newCupTable(s, isFullSoak()), newVoteTable(s))
	s.puzzles = append(s.puzzles, newPuzzleTable(s))
	if isFullSoak() { // These go by the clock, so it takes more of them to meet as many kills.
		s.tables = append(s.tables, newCupTable(s, false))
		for range 2 {
			s.tables = append(s.tables, newVoteTable(s))
			s.puzzles = append(s.puzzles, newPuzzleTable(s))
		}
	}
}

// newChannel is in a server of its own, so that both shards get some.
func (s *soak) newChannel() *discordtest.Channel { return s.discord.NewGuild(1)[0] }

func (s *soak) newUsers(n int) (users []*discordtest.User) {
	for range n {
		user := s.discord.NewUser("player")
		s.users[user.ID], users = user, append(users, user)
	}
	return users
}

// report logs what was done, and fails a full run that has left something out.
func (s *soak) report() {
	var counts strings.Builder
	for _, name := range slices.Sorted(maps.Keys(s.done)) {
		fmt.Fprintf(&counts, "\n%7d %s", s.done[name], name)
	}
	s.Logf("seed %d: %d moves in %v, which were %.0f days to the bot%s", *soakSeed, s.moves, time.Since(s.began).Round(time.Second), s.ahead.Hours()/24, &counts)
	wanted := slices.Concat(soakDeeds, s.store.deeds())
	for _, m := range soakManners {
		wanted = append(append(wanted, m.name), m.openings...)
	}
	if missing := slices.DeleteFunc(wanted, func(name string) bool { return s.done[name] > 0 }); isFullSoak() && len(missing) > 0 {
		s.Errorf("never exercised: %q", missing)
	}
}
