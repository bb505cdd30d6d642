// Package e2e holds the tests that run the whole program.
package e2e

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"gomokubot/cmd/bot/internal/cli"
	"gomokubot/internal/clock"
	discordtest "gomokubot/internal/standin/discord"
	"gomokubot/internal/standin/discord/openapi"
)

// asProgram makes the test binary run main, so that the end-to-end tests drive
// the real program, and the race detector watches it. Its value is how far ahead
// the program's clock starts.
const asProgram = "GOMOKU_TEST_RUN_MAIN"

var program = cli.Program{LoadEnv: []string{asProgram + "=0s"}}

var otherProgram = flag.String("program", "", "run this `build` of the bot, such as a release, in the tests that move no clock")

func TestMain(m *testing.M) {
	if ahead, err := time.ParseDuration(os.Getenv(asProgram)); err == nil {
		program.Clock = new(clock.Clock)
		program.Clock.Jump(ahead)
		if len(os.Args) == 1 { // other commands read standard input themselves
			go obeyJumps()
		}
		program.Main()
	}
	for _, name := range []string{"DISCORD_TOKEN", "DISCORD_API_URL", "DISCORD_OWN_SHARDS", "DISCORD_LISTEN", "GOMOKU_MONITOR", "GOMOKU_LOG_FORMAT", "GOMOKU_AI_DEFAULT_LEVEL", "TELEGRAM_TOKEN", "TELEGRAM_API_URL", "GOMOKU_DB", "GOMOKU_WEB_URL", "GOMOKU_WEB_LISTEN"} {
		_ = os.Unsetenv(name) // a developer's own settings must never reach a test
	}
	// These tests wait about as long as they compute, so two fit on a CPU. The command line still overrides this.
	_ = flag.Set("test.parallel", strconv.Itoa(2*runtime.GOMAXPROCS(0)))
	os.Exit(m.Run())
}

// obeyJumps moves the clock by each duration on standard input, and echoes it once it has.
func obeyJumps() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		d, _ := time.ParseDuration(lines.Text())
		program.Clock.Jump(d)
		fmt.Println(d)
	}
}

// testConfig has levels that answer at once and after a second. newWorld adds one that keeps players waiting.
const testConfig = `
limits = { player_commands = 0, server_commands = 0 }
[ai]
workers = 1
seed = 1
default_level = "quick"
[ai.levels.quick]
min_delay = "0s"
[ai.levels.slow]
min_delay = "1s"
`

type logBuffer struct {
	mu sync.Mutex
	bytes.Buffer
}

func (b *logBuffer) write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.Write(p)
}

func (b *logBuffer) text() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.String()
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

// world is the program in a folder of its own, a stand-in Discord, and three members.
type world struct {
	*testing.T
	discord       *discordtest.Server
	channel       *discordtest.Channel
	ann, bob, eve *discordtest.User
	folder        string
	process       *exec.Cmd
	log           logBuffer
	ahead         time.Duration
	jumps         io.Writer
	echoes        *bufio.Reader
	// program, unless empty, is another build to run.
	program string
}

func newWorld(t *testing.T) *world {
	t.Helper()
	t.Parallel()
	d := discordtest.New(t)
	openapi.Enforce(t, d)
	w := &world{T: t, discord: d, channel: d.NewTextChannel(), ann: d.NewUser("ann"), bob: d.NewUser("bob"), eve: d.NewUser("eve"), folder: t.TempDir()}
	w.configure(testConfig + "[ai.levels.stuck]\nmin_delay = \"1m\"\n")
	t.Cleanup(func() {
		w.kill()
		if log := w.log.text(); strings.Contains(log, d.Token) || strings.Contains(log, "interaction-token") || strings.Contains(log, "DATA RACE") || strings.Contains(log, "level=ERROR") || t.Failed() {
			t.Errorf("the log:\n%s", log)
		}
	})
	return w
}

func running(t *testing.T) *world {
	t.Helper()
	w := newWorld(t)
	w.start()
	return w
}

func (w *world) configure(settings string) {
	if err := os.WriteFile(filepath.Join(w.folder, "config.toml"), []byte(settings), 0o600); err != nil {
		w.Fatal(err)
	}
}

func (w *world) command(token string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		w.Fatal(err)
	}
	cmd := exec.Command(cmp.Or(w.program, *otherProgram, self))
	cmd.Dir = w.folder
	cmd.Env = append(os.Environ(), asProgram+"="+w.ahead.String(), "DISCORD_TOKEN="+token, "DISCORD_API_URL="+w.discord.URL)
	return cmd
}

// spawn makes a command the world's process, and returns its standard input and output.
func (w *world) spawn(cmd *exec.Cmd, args ...string) (io.Writer, *bufio.Reader) {
	w.Helper()
	w.process = cmd
	cmd.Args, cmd.Stderr = append(cmd.Args, args...), writerFunc(w.log.write)
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		w.Fatal(err)
	}
	return in, bufio.NewReader(out)
}

func (w *world) start() {
	w.Helper()
	w.jumps, w.echoes = w.spawn(w.command(w.discord.Token))
	w.discord.WaitConnected()
	w.discord.Wait("the commands", func() bool { return len(w.discord.Commands()) > 0 })
}

// pass lets time go by, for Discord and for the bot, whether or not it is running.
func (w *world) pass(d time.Duration) {
	w.Helper()
	if w.process.ProcessState == nil {
		w.settle()
	}
	w.jump(d)
}

func (w *world) jump(d time.Duration) {
	w.Helper()
	w.discord.Advance(d)
	if w.ahead += d; w.process.ProcessState == nil {
		fmt.Fprintln(w.jumps, d)
		if _, err := w.echoes.ReadString('\n'); err != nil {
			w.Fatal(err)
		}
	}
}

// settle returns once the bot has answered something, and so is online.
func (w *world) settle() {
	w.Helper()
	w.eve.Complete(w.channel, "/move point:h")
}

// stop sends SIGTERM, does what is to happen meanwhile, and waits for a clean exit.
func (w *world) stop(meanwhile ...func()) {
	w.Helper()
	if runtime.GOOS == "windows" {
		w.Skip("skipped: Windows has no SIGTERM")
	}
	w.settle()
	if err := w.process.Process.Signal(syscall.SIGTERM); err != nil {
		w.Fatal(err)
	}
	for _, f := range meanwhile {
		f()
	}
	if err := w.process.Wait(); err != nil {
		w.Errorf("the bot ended with %v", err)
	}
}

// kill is kill -9.
func (w *world) kill() {
	if w.process != nil && w.process.ProcessState == nil {
		_ = w.process.Process.Kill()
		_ = w.process.Wait()
	}
}

func exitStatus(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

func says(words ...string) func(discordtest.Message) bool {
	return func(m discordtest.Message) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(m.Text(), word) })
	}
}

// public waits for an interaction's answer, which must be for everyone and hold the words.
func (w *world) public(i *discordtest.Interaction, words ...string) discordtest.Message {
	w.Helper()
	m := i.Wait()
	if m.Ephemeral || !says(words...)(m) {
		w.Fatalf("want a public %q, got %v", words, m)
	}
	return m
}

// private is public's twin for whispers.
func (w *world) private(i *discordtest.Interaction, words ...string) discordtest.Message {
	w.Helper()
	m := i.Wait()
	if !m.Ephemeral || !says(words...)(m) {
		w.Fatalf("want a private %q, got %v", words, m)
	}
	return m
}

// only waits until a channel shows one message, with the words.
func (w *world) only(c *discordtest.Channel, words ...string) (board discordtest.Message) {
	w.Helper()
	w.discord.Wait("one board that says "+strings.Join(words, ", "), func() bool {
		shown := c.Messages()
		if len(shown) != 1 {
			return false
		}
		board = shown[0]
		return says(words...)(board)
	})
	return board
}

func (w *world) pinged(m discordtest.Message, users ...*discordtest.User) {
	w.Helper()
	var want []string
	for _, user := range users {
		want = append(want, user.ID)
	}
	if !slices.Equal(m.Pinged, want) {
		w.Errorf("%v pinged %v, want %v", m, m.Pinged, want)
	}
}

var codeBlock = regexp.MustCompile("(?s)```\n?(.*?)\n?```")

// moves asks the bot for a player's game.
func (w *world) moves(user *discordtest.User, c *discordtest.Channel) []string {
	w.Helper()
	if block := codeBlock.FindStringSubmatch(w.private(user.Run(c, "/gomoku export")).Content); block != nil {
		return strings.Fields(block[1])
	}
	return nil
}

// duel starts a game with ann as black against bob, plays the moves, and returns the board.
func (w *world) duel(c *discordtest.Channel, options, moves string) discordtest.Message {
	w.Helper()
	challenge := w.public(w.ann.Run(c, strings.TrimSpace("/gomoku start color:black opponent:"+w.bob.ID+" "+options)))
	board := w.public(w.bob.Press(challenge, "Accept"))
	for i, point := range strings.Fields(moves) {
		board = w.public([]*discordtest.User{w.ann, w.bob}[i%2].Run(c, "/move point:"+point), "played "+point)
	}
	return board
}

// exchange has a player of black play a point against the AI, and returns the board with its answer.
func (w *world) exchange(user *discordtest.User, c *discordtest.Channel, point string) discordtest.Message {
	w.Helper()
	id := w.public(user.Run(c, "/move point:"+point)).ID
	return c.WaitMessage("the AI's answer", func(m discordtest.Message) bool { return m.ID == id && says("answered "+point)(m) })
}
