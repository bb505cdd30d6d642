package load

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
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
	end os.Signal
	// killed is set before the bot is ended on purpose.
	killed  atomic.Bool
	running sync.WaitGroup
}

// botCommand runs the bot in a folder that has no config.toml, with the stand-in as its Discord.
func botCommand(options Options, discord *discordtest.Server, folder string) *exec.Cmd {
	cmd := exec.Command(options.Program, "run")
	if options.Profile != "" {
		cmd.Args = append(cmd.Args, "--cpuprofile", options.Profile)
	}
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
func startBot(options Options, discord *discordtest.Server, folder string, fail func(error)) (_ *bot, err error) {
	if options.Program == "" {
		options.Program, err = os.Executable()
	} else {
		options.Program, err = filepath.Abs(options.Program) // the bot runs in another folder
	}
	if err != nil {
		return nil, err
	}
	b := &bot{end: os.Kill}
	if options.Profile != "" {
		b.end = os.Interrupt // it writes the profile as it stops
		if options.Profile, err = filepath.Abs(options.Profile); err != nil {
			return nil, err
		}
	}
	b.cmd = botCommand(options, discord, folder)
	var log bytes.Buffer
	b.cmd.Stderr = &log
	if err := b.cmd.Start(); err != nil {
		return nil, err
	}
	b.process = process(b.cmd.Process.Pid)
	b.running.Go(func() {
		_ = b.cmd.Wait() // ProcessState says the same.
		if !b.killed.Load() {
			end := log.Bytes()[max(log.Len()-4000, 0):]
			fail(fmt.Errorf("the bot ended with %v:\n%s", b.cmd.ProcessState, strings.TrimSpace(string(end))))
		}
	})
	return b, nil
}

func (b *bot) kill() {
	b.killed.Store(true)
	if b.cmd.Process.Signal(b.end) != nil {
		_ = b.cmd.Process.Kill() // It may have ended already, or be on Windows, which cannot interrupt it.
	}
	b.running.Wait()
}

// measure notes in a phase the CPU that the bot spent during play, and the most memory that it held.
func (b *bot) measure(p *phase, play func()) {
	ctx, stop := context.WithCancel(context.Background())
	var sampling sync.WaitGroup
	p.Memory = b.memory()
	sampling.Go(func() {
		for pause(ctx, 100*time.Millisecond) {
			p.Memory = max(p.Memory, b.memory())
		}
	})
	before := b.cpu()
	play()
	p.CPU = b.cpu() - before
	stop()
	sampling.Wait()
}
