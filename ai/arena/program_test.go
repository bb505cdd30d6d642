package arena

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"gomokubot/ai/gomocup"
)

// asPeer, as its first argument, makes the test binary an engine with the manners that follow.
const asPeer = "peer"

func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == asPeer {
		actAsPeer(os.Args[2], os.Args[3:])
		return
	}
	os.Exit(m.Run())
}

func actAsPeer(manners string, args []string) {
	switch manners {
	case "behave":
		fmt.Print("A banner\rMESSAGE 1,1\r\n\n")
		_ = gomocup.Serve(context.Background(), os.Stdin, os.Stdout, gomocup.Options{Level: quick})
	case "drop":
		// The first command after each of its moves is lost.
		in, heard := io.Pipe()
		go func() {
			defer heard.Close()
			deaf := false
			for commands := bufio.NewScanner(os.Stdin); commands.Scan(); {
				if !deaf {
					fmt.Fprintln(heard, commands.Text())
				}
				deaf = commands.Text() == "DONE" || strings.HasPrefix(commands.Text(), "TURN")
			}
		}()
		_ = gomocup.Serve(context.Background(), in, os.Stdout, gomocup.Options{Level: quick})
	case "suggest", "suggest-only", "fussy":
		suggest(manners)
	case "wrap":
		engine := exec.Command(os.Args[0], asPeer, "haunt", args[0])
		_ = engine.Run()
	case "haunt":
		// The connection lasts as long as this process, or else the test.
		if conn, err := net.Dial("tcp", args[0]); err == nil {
			_, _ = io.Copy(io.Discard, conn)
		}
	default:
		misbehave(manners)
	}
}

// suggest offers the first free point, and takes it only when it is told to. It does not know ABOUT.
// One that is "suggest-only" does not know PLAY either, and a "fussy" one then plays another point.
func suggest(manners string) {
	taken := map[string]bool{}
	free := func() string {
		for i := 0; ; i++ {
			if point := fmt.Sprintf("%d,%d", i%9, i/9); !taken[point] {
				return point
			}
		}
	}
	for commands := bufio.NewScanner(os.Stdin); commands.Scan(); {
		switch word, rest, _ := strings.Cut(commands.Text(), " "); {
		case word == "END":
			return
		case word == "INFO":
		case word == "START":
			fmt.Println("OK")
		case word == "BOARD":
			clear(taken)
		case strings.Count(word, ",") == 2:
			taken[word[:strings.LastIndex(word, ",")]] = true
		case (word == "DONE" || word == "TURN") && manners == "fussy":
			taken[rest] = true
			fmt.Println("SUGGEST 8,8")
		case word == "DONE" || word == "TURN":
			taken[rest] = true
			fmt.Println("suggest", free())
		case word == "PLAY" && manners != "suggest-only":
			if manners == "fussy" {
				rest = free()
			}
			taken[rest] = true
			fmt.Println(rest)
		default:
			fmt.Println("UNKNOWN", word)
		}
	}
}

func misbehave(manners string) {
	var stone string
	for commands := bufio.NewScanner(os.Stdin); commands.Scan(); {
		switch command := commands.Text(); {
		case command == "END":
			return
		case command == "ABOUT":
			fmt.Println(`name="rogue"`)
		case strings.HasPrefix(command, "START") && manners == "refuse":
			fmt.Println("ERROR unsupported size")
		case strings.HasPrefix(command, "START"):
			fmt.Println("OK")
		case strings.Count(command, ",") == 2:
			stone = command[:strings.LastIndex(command, ",")]
		case command != "DONE" && !strings.HasPrefix(command, "TURN"):
		case manners == "crash":
			os.Exit(3)
		case manners == "hang":
			time.Sleep(ample)
		case manners == "shrug":
			fmt.Println("UNKNOWN command")
		case manners == "cheat":
			fmt.Println(stone)
		default:
			fmt.Println("40,2")
		}
	}
}

func peer(t *testing.T, perMove time.Duration, args ...string) Player {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return Program("peer", append([]string{self, asPeer}, args...), perMove)
}

func TestAGoodPeerPlaysFromAnyOpening(t *testing.T) {
	m := matchOf(t, peer(t, ample, "behave"), greedy, 3)
	m.Openings[0], m.Openings[1] = m.Openings[0].Undo(randomStones), m.Openings[1].Undo(1)
	m.Parallel = 2
	if result, _ := play(t, m); result.games() != 6 || result.wins == 0 || strings.Contains(result.Report(), "fault") {
		t.Error(result.Report())
	}
}

func TestAPeerMayDropTheCommandAfterItsMove(t *testing.T) {
	if result, _ := play(t, matchOf(t, peer(t, ample, "drop"), greedy, 1)); result.games() != 2 || strings.Contains(result.Report(), "fault") {
		t.Error(result.Report())
	}
}

func TestAPeerMaySuggestItsMoves(t *testing.T) {
	for _, manners := range []string{"suggest", "suggest-only", "fussy"} {
		_, records := play(t, matchOf(t, peer(t, 20*time.Second, manners), greedy, 1))
		if len(records) != 2 || records[0].Reason != byFive || records[1].Reason != byFive {
			t.Errorf("%s: %+v", manners, records)
		}
	}
}

func TestABadPeerLosesAndIsRestarted(t *testing.T) {
	for _, test := range []struct {
		manners string
		perMove time.Duration
		want    side
	}{
		{"crash", ample, side{crashes: 2, firstFault: "crash: the program ended"}},
		{"refuse", ample, side{crashes: 2, firstFault: "unsupported size"}},
		{"hang", time.Millisecond, side{timeouts: 2, firstFault: "timeout: no move in 1ms"}},
		{"shrug", time.Second, side{crashes: 2, firstFault: `answered "UNKNOWN command"`}},
		{"cheat", ample, side{illegal: 2, firstFault: "the point is taken"}},
		{"stray", ample, side{illegal: 2, firstFault: "off the board"}},
	} {
		t.Run(test.manners, func(t *testing.T) {
			t.Parallel()
			result, records := play(t, matchOf(t, greedy, peer(t, test.perMove, test.manners), 1))
			got := result.sides[1]
			if result.wins != 2 || records[0].Result != "black" || records[1].Result != "white" ||
				got.crashes != test.want.crashes || got.timeouts != test.want.timeouts || got.illegal != test.want.illegal ||
				!strings.Contains(result.Report(), test.want.firstFault) {
				t.Error(result.Report())
			}
		})
	}
}

func TestAnInterruptKillsAPeersOwnChildren(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no process groups to kill")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	m := matchOf(t, peer(t, ample, "wrap", listener.Addr().String()), greedy, 1)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	ended := make(chan Result)
	go func() {
		result, _ := m.Play(ctx, func(Record, Result) error { return nil })
		ended <- result
	}()

	grandchild, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	defer grandchild.Close()
	interrupt()
	if result := <-ended; result.games() != 0 {
		t.Error(result.Report())
	}
	_, _ = io.Copy(io.Discard, grandchild) // returns only once that process is dead
}
