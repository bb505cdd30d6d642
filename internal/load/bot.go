package load

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

// inherited are the only variables that the bot gets from this process: none is a
// token, a setting or a proxy. Windows needs the last to open a socket.
var inherited = []string{"GOMAXPROCS", "GOGC", "GOMEMLIMIT", "SYSTEMROOT"}

// database is the name of the bot's file in its folder.
const database = "load.db"

// bot is the program under load.
type bot struct {
	process
	cmd *exec.Cmd
	// killed is closed before the bot is ended on purpose, and exited once it has ended.
	killed, exited chan struct{}
	killOnce       sync.Once
}

// botCommand runs the bot in a folder that has no config.toml, with the stand-in as its Discord.
func botCommand(options Options, discord *discordtest.Server, folder string) *exec.Cmd {
	cmd := exec.Command(options.Program, "run")
	cmd.Dir = folder
	for _, name := range inherited {
		if value, set := os.LookupEnv(name); set {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	cmd.Env = append(cmd.Env, options.Env...)
	cmd.Env = append(cmd.Env, "DISCORD_API_URL="+discord.URL, "DISCORD_TOKEN="+discord.Token, "GOMOKU_DB="+filepath.Join(folder, database))
	return cmd
}

// startBot calls fail if the bot ends by itself.
func startBot(options Options, discord *discordtest.Server, folder string, fail func(error)) (*bot, error) {
	b := &bot{cmd: botCommand(options, discord, folder), killed: make(chan struct{}), exited: make(chan struct{})}
	var log bytes.Buffer
	b.cmd.Stderr = &log
	if err := b.cmd.Start(); err != nil {
		return nil, err
	}
	b.process = process(b.cmd.Process.Pid)
	go func() {
		defer close(b.exited)
		_ = b.cmd.Wait() // ProcessState says the same.
		select {
		case <-b.killed:
		default:
			end := log.Bytes()[max(log.Len()-4000, 0):]
			fail(fmt.Errorf("the bot ended with %v:\n%s", b.cmd.ProcessState, strings.TrimSpace(string(end))))
		}
	}()
	return b, nil
}

func (b *bot) kill() {
	b.killOnce.Do(func() { close(b.killed) })
	_ = b.cmd.Process.Kill() // It may have ended already.
	<-b.exited
}

// measure adds to a phase the CPU that the bot spent on it, and the most memory that it held.
func (b *bot) measure(play func() Phase) Phase {
	done, peak := make(chan struct{}), make(chan int64)
	go func() {
		for most, ticks := b.memory(), time.Tick(100*time.Millisecond); ; {
			select {
			case <-ticks:
				most = max(most, b.memory())
			case <-done:
				peak <- most
				return
			}
		}
	}()
	before := b.cpu()
	phase := play()
	close(done)
	phase.CPU, phase.Memory = b.cpu()-before, <-peak
	return phase
}
