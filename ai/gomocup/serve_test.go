package gomocup

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"gomokubot/ai"
	"gomokubot/game"
)

var quick = ai.Level{Depth: 2, Nodes: 300, Time: time.Hour}

const anyMove = `\d+,\d+$`

// blackFour is a position in which the engine, black, wins on 4,0 alone.
const blackFour = "BOARD\n0,0,1\n1,0,1\n2,0,1\n3,0,1\n0,8,2\n2,8,2\n4,8,2\n6,8,2\nDONE\n"

// overlineOrFive lets the engine, black, make six on 4,0, or else block a five on 4,8.
const overlineOrFive = "BOARD\n0,0,1\n1,0,1\n2,0,1\n3,0,1\n5,0,1\n0,8,2\n1,8,2\n2,8,2\n3,8,2\n8,4,2\nDONE\n"

// blockedOrFive lets the engine, black, make a five between two stones on 5,0, or else block a five on 4,8.
const blockedOrFive = "BOARD\n1,0,1\n2,0,1\n3,0,1\n4,0,1\n8,4,1\n8,2,1\n0,0,2\n6,0,2\n0,8,2\n1,8,2\n2,8,2\n3,8,2\nDONE\n"

// doubleThree, as Yixin-Board sends it, has black to move and a double three on 7,3.
const doubleThree = "yxboard\n6,3,1\n0,0,2\n8,3,1\n14,0,2\n7,2,1\n0,14,2\n7,4,1\n12,12,2\n"

func TestConversations(t *testing.T) {
	tests := []struct {
		name, script string
		// want has a pattern for the start of each reply.
		want []string
	}{
		{"sizes", "START 8\nSTART 21\nSTART\nSTART x\nSTART 9\nSTART 20", []string{"ERROR.*9 to 20", "ERROR", "ERROR", "ERROR", "OK", "OK"}},
		{"rectangles", "RECTSTART 15,20\nRECTSTART 9, 9\nBEGIN", []string{"ERROR.*square", "OK", "4,4"}},
		{"any case and line end", "\uFEFFstart 15\r\n\r\n  \nBegin\rabout\r\n", []string{"OK", "7,7", `name="Gomoku Bot", version="v1"$`}},
		{"before START", "BEGIN\nTURN 1,1\nRESTART\nTAKEBACK 1,1\nBOARD\n1,1,2\nDONE\nINFO rule 4",
			[]string{"ERROR.*START", "ERROR.*START", "ERROR.*START", "ERROR.*START", "ERROR.*START"}},
		{"unknown", "PLAY 1,1\nINFO folder /a b\nINFO\nDONE", []string{"UNKNOWN", "ERROR.*BOARD"}},
		{"a very long line", strings.Repeat("x", 100_000) + "\nSTART 15", []string{"UNKNOWN", "OK"}},
		{"too many rows", "START 15\nBOARD\n" + strings.Repeat("1,1,1\n", 5000) + "DONE\nSWAP2BOARD\n" + strings.Repeat("1,1\n", 401) + "DONE\nBEGIN",
			[]string{"OK", "ERROR BOARD has more than 400 rows", "ERROR SWAP2BOARD has more than 400 rows", "7,7"}},
		{"bad INFO", "INFO timeout_turn soon\nSTART 15\nBEGIN", []string{"MESSAGE.*timeout_turn", "OK", "7,7"}},
		{"no time at all", "START 15\nINFO timeout_turn 0\nTURN 7,7\nINFO time_left -5\nTURN 0,0", []string{"OK", anyMove, anyMove}},
		{"bad turns", "START 15\nBEGIN\nTURN 7,7\nTURN 15,0\nTURN 1\nBEGIN\nTURN 0,0",
			[]string{"OK", "7,7", "ERROR.*taken", "ERROR.*0 to 14", "ERROR.*x,y", "ERROR.*RESTART", anyMove}},
		{"restart", "START 15\nBEGIN\nRESTART\nBEGIN", []string{"OK", "7,7", "OK", "7,7"}},
		{"take back a win", "START 9\n" + blackFour + "TURN 8,8\nTAKEBACK 4,0\nTAKEBACK 4,0\nTAKEBACK 2,8\nTURN 8,8",
			[]string{"OK", "4,0", "ERROR.*five", "OK", "ERROR.*no stone", "OK", "4,0"}},
		{"an empty BOARD", "START 15\nBEGIN\nBOARD\nDONE", []string{"OK", "7,7", "7,7"}},
		{"bad boards change nothing", "START 15\nBEGIN\nBOARD\n1,1,1\nDONE\nBOARD\n1,1,1\n1,1,2\nDONE\nBOARD\n1,1,3\nDONE\nBOARD\n1,15,2\nDONE\nSTART 3\nTAKEBACK 7,7",
			[]string{"OK", "7,7", "ERROR.*as many", "ERROR.*taken", "ERROR.*not a stone", "ERROR.*off the board", "ERROR", "OK"}},
		{"freestyle", "START 9\n" + overlineOrFive, []string{"OK", "4,0"}},
		{"standard, before START", "INFO rule 1\nSTART 9\n" + overlineOrFive, []string{"OK", "4,8"}},
		{"renju, after START", "START 9\nINFO RULE 4\n" + overlineOrFive, []string{"OK", "4,8"}},
		{"caro", "START 9\nINFO rule 9\n" + blockedOrFive + "INFO rule 8\n" + blockedOrFive + "INFO rule 1\n" + blockedOrFive,
			[]string{"OK", "4,8", "4,8", "5,0"}},
		{"swap2: an offer", "START 15\nBEGIN\nSWAP2BOARD\nDONE\nBEGIN", []string{"OK", "7,7", `\d+,\d+ \d+,\d+ ` + anyMove, "ERROR.*empty board"}},
		{"swap2: takes black", "START 15\nSWAP2BOARD\n7,7\n0,0\n8,7\n0,14\n9,7\nDONE\nTURN 9,7\nTURN 14,14",
			[]string{"OK", "SWAP$", "ERROR.*taken", "(6|10),7"}},
		{"swap2: takes white", "START 15\nSWAP2BOARD\n0,0\n7,7\n14,14\nDONE\nTAKEBACK 14,14", []string{"OK", anyMove, "OK"}},
		{"swap2: bad boards change nothing", "SWAP2BOARD\nDONE\nSTART 15\nSWAP2BOARD\n1,1\nDONE\nSWAP2BOARD\n1,1\n1,1\n2,2\nDONE\nSWAP2BOARD\n1,1,1\nDONE\nBEGIN",
			[]string{"ERROR.*START", "OK", "ERROR.*0, 3 or 5", "ERROR.*taken", "ERROR.*x,y", "7,7"}},
		{"an unknown rule", "START 9\nINFO rule -1\nBEGIN\nINFO rule 0\nBEGIN", []string{"OK", "ERROR.*not supported", "4,4"}},
		{"a forbidden turn", "INFO rule 4\nSTART 15\nBOARD\n6,7,2\n8,7,2\n7,6,2\n7,8,2\n0,0,1\n0,1,1\n0,2,1\n0,3,1\n14,14,2\nDONE\nTAKEBACK 0,4\nTAKEBACK 14,14\nTURN 7,7",
			[]string{"OK", "0,4", "OK", "OK", "ERROR.*double three"}},
		{"Yixin-Board: two sizes", "start 15 15\nboard\ndone\nstart 15 20\nSTART 15 15 15", []string{"OK", "7,7", "ERROR.*square", "ERROR"}},
		{"Yixin-Board: rule 2 is renju", "START 9\nINFO rule 2\n" + overlineOrFive + "INFO rule 0\n" + overlineOrFive, []string{"OK", "4,8", "4,0"}},
		{"Yixin-Board: forbidden points", "yxshowforbid\nINFO rule 2\nstart 15 15\n" + doubleThree + "done\nyxshowforbid\n" +
			doubleThree + "14,14,1\ndone\nyxshowforbid\nINFO rule 0\n" + doubleThree + "done\nyxshowforbid",
			[]string{"ERROR.*START", "OK", `FORBID 0703\.$`, `FORBID \.$`, `FORBID \.$`}},
		{"Yixin-Board: a finished game", "start 9 9\nyxboard\n0,0,2\n0,8,1\n1,0,2\n2,8,1\n2,0,2\n4,8,1\n3,0,2\n6,8,1\n4,0,2\ndone\nyxshowforbid\nyxnbest 1",
			[]string{"OK", `FORBID \.$`, "ERROR.*five"}},
		{"Yixin-Board: a position, then a turn", "start 9 9\nyxboard\n0,0,1\n0,8,2\n1,0,1\n2,8,2\n2,0,1\n4,8,2\n3,0,1\ndone\n" +
			"yxboard\n5,5,1\n5,6,1\ndone\nyxquerydatabaseall\n0,0\ndone\nyxhashclear\nyxstop\nturn 8,4",
			[]string{"OK", "ERROR.*as many", "4,0"}},
		{"Yixin-Board: the best moves", "yxshowinfo\nINFO max_node 50000\nstart 15 15\nyxnbest\nyxboard\n7,7,2\ndone\nyxnbest 2\nyxnbest 2x\n" + doubleThree + "done\nyxnbest 1",
			[]string{"MESSAGE Gomoku Bot v1", "MESSAGE INFO MAX_THREAD_NUM [1-9]", "OK", "ERROR.*number",
				`MESSAGE \(1\) \d+% \| [A-O]\d`, `MESSAGE \(2\)`, anyMove, "ERROR.*number", `MESSAGE \(1\) 100% \| H12`, "7,3"}},
		{"END", "START 15\nEND\nBEGIN", []string{"OK"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var out strings.Builder
			if err := Serve(t.Context(), strings.NewReader(test.script), &out, Options{Level: quick, Version: "v1"}); err != nil {
				t.Fatal(err)
			}
			got := strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
			if len(got) != len(test.want) {
				t.Fatalf("got %q, want %q", got, test.want)
			}
			for i, pattern := range test.want {
				if !regexp.MustCompile("^" + pattern).MatchString(got[i]) {
					t.Errorf("reply %d is %q, want %s", i+1, got[i], pattern)
				}
			}
		})
	}
}

// manager talks to Serve over pipes.
type manager struct {
	commands io.Writer
	replies  *bufio.Scanner
	ended    chan error
}

func manage(ctx context.Context, t *testing.T, level ai.Level) *manager {
	in, commands := io.Pipe()
	replies, out := io.Pipe()
	t.Cleanup(func() { commands.Close() })
	m := &manager{commands, bufio.NewScanner(replies), make(chan error, 1)}
	go func() {
		defer out.Close()
		m.ended <- Serve(ctx, in, out, Options{Level: level})
	}()
	return m
}

func (m *manager) ask(commands string) string {
	fmt.Fprint(m.commands, commands+"\r\n")
	m.replies.Scan()
	return m.replies.Text()
}

func TestTwoEnginesPlayALegalGame(t *testing.T) {
	bounded := ai.Level{Depth: ai.MaxDepth, Time: time.Hour} // by max_node alone
	engines := [2]*manager{manage(t.Context(), t, bounded), manage(t.Context(), t, bounded)}
	for _, m := range engines {
		if reply := m.ask("INFO rule 4\r\nINFO max_node 200\r\nSTART 10"); reply != "OK" {
			t.Fatal(reply)
		}
	}
	g, _ := game.New(game.Renju, 10)
	for command := "BEGIN"; !g.Over(); {
		reply := engines[g.Len()%2].ask(command)
		p, err := parsePoint(reply, g.Size())
		if err == nil {
			g, err = g.Play(p)
		}
		if err != nil {
			t.Fatalf("after %v: %v", g.Moves(), err)
		}
		command = "TURN " + reply
	}
}

func TestTwoEnginesAgreeOnTheBoardAfterSwap2(t *testing.T) {
	engines := [2]*manager{manage(t.Context(), t, quick), manage(t.Context(), t, quick)}
	engines[0].ask("START 15")
	engines[1].ask("START 15")
	for range 6 {
		g, _ := game.New(game.Freestyle, 15)
		var stones []string
		record := func(reply string) {
			for name := range strings.FieldsSeq(strings.TrimPrefix(reply, "SWAP")) {
				p, err := parsePoint(name, g.Size())
				if err == nil {
					g, err = g.Play(p)
				}
				if err != nil {
					t.Fatalf("%q after %v: %v", reply, g.Moves(), err)
				}
				stones = append(stones, name)
			}
		}
		var last *manager
		for turn, added := 0, 3; added > 1; turn++ {
			last = engines[turn%2]
			reply := last.ask("SWAP2BOARD\n" + strings.Join(stones, "\n") + "\nDONE")
			record(reply)
			added = strings.Count(reply, ",")
		}
		for _, name := range stones {
			if reply := last.ask("TAKEBACK " + name); reply != "OK" {
				t.Errorf("after %v: %s", stones, reply)
			}
		}
		if reply := last.ask("BEGIN"); reply != "7,7" {
			t.Errorf("after %v were taken back: %s", stones, reply)
		}
	}
}

func TestASearchStopsForENDAndForASignal(t *testing.T) {
	endless := ai.Level{Depth: ai.MaxDepth, Time: time.Hour}
	for _, signal := range []bool{false, true} {
		ctx, cancel := context.WithCancel(t.Context())
		m := manage(ctx, t, endless)
		m.ask("START 15")
		fmt.Fprintln(m.commands, "TURN 7,7")
		if signal {
			cancel()
		} else {
			fmt.Fprintln(m.commands, "END")
		}
		m.replies.Scan()
		if err := <-m.ended; err != nil {
			t.Error(err)
		}
		cancel()
	}
}

func TestSTOPEndsOnlyTheSearchesBeforeIt(t *testing.T) {
	m := manage(t.Context(), t, ai.Level{Depth: ai.MaxDepth, Time: time.Hour})
	m.ask("START 15")
	if reply := m.ask("TURN 7,7\nyxstop"); !regexp.MustCompile(anyMove).MatchString(reply) {
		t.Fatal(reply)
	}
	orders := make(chan order, 2)
	readOrders(t.Context(), strings.NewReader("BEGIN\nSTOP\nBEGIN"), orders)
	if before, after := <-orders, <-orders; before.thinking.Err() == nil || after.thinking.Err() != nil {
		t.Errorf("before STOP: %v; after it: %v", before.thinking.Err(), after.thinking.Err())
	}
}

func TestMaxDepthEndsASearchThatHasNoOtherLimit(t *testing.T) {
	m := manage(t.Context(), t, ai.Level{Depth: ai.MaxDepth, Time: time.Hour})
	m.ask("INFO max_node -1\nINFO max_depth 2\nINFO thread_num 2\nSTART 15 15")
	if reply := m.ask("TURN 7,7"); !regexp.MustCompile(anyMove).MatchString(reply) {
		t.Fatal(reply)
	}
}

func TestRowsPastTheLimitAreNotKept(t *testing.T) {
	var s server
	for command := range readLines(strings.NewReader("BOARD\n" + strings.Repeat("1,1,1\n", 10*maxRows))) {
		if reply, err := s.obey(t.Context(), command); reply != "" || err != nil {
			t.Fatal(reply, err)
		}
	}
	if len(s.board) > maxRows+2 {
		t.Errorf("it holds %d lines", len(s.board))
	}
}

func TestYRunsFromTheTop(t *testing.T) {
	if p, err := parsePoint("2,0", 15); err != nil || p.String() != "c15" || formatPoint(p, 15) != "2,0" {
		t.Errorf("2,0 is %v, %v", p, err)
	}
}
