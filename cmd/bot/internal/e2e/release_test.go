package e2e

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

// releaseFolder holds what release b739d07 offered and stored. Its interface.txt has a line for each
// thing that must keep working; a later release adds a folder of its own. To check the list itself:
//
//	go test ./cmd/bot/internal/e2e -run TheRelease -program /path/to/that/release
const releaseFolder = "testdata/b739d07"

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) read(path string) []byte {
	w.Helper()
	data, err := os.ReadFile(path)
	w.must(err)
	return data
}

// request sends a request with headers in pairs, and returns the status and the first line of the answer.
func (w *world) request(client *http.Client, method, url, body string, headers ...string) (int, string) {
	w.Helper()
	request, err := http.NewRequestWithContext(w.Context(), method, url, strings.NewReader(body))
	w.must(err)
	for header := range slices.Chunk(append(headers, "Content-Type", "application/json"), 2) {
		request.Header.Set(header[0], header[1])
	}
	response, err := client.Do(request)
	w.must(err)
	defer response.Body.Close()
	line, _ := bufio.NewReader(response.Body).ReadString('\n')
	return response.StatusCode, line
}

// promised checks each line of a kind, given without that first word.
func (w *world) promised(kind string, holds func(line string) bool) {
	w.Helper()
	lines := regexp.MustCompile(`(?m)^`+kind+` (.*)$`).FindAllSubmatch(w.read(releaseFolder+"/interface.txt"), -1)
	if len(lines) == 0 {
		w.Errorf("the list has no %s", kind)
	}
	for _, line := range lines {
		if !holds(string(line[1])) {
			w.Errorf("the program has lost: %s", line[0])
		}
	}
}

// attempt runs a command that reaches no platform, in this process unless -program names another.
func (w *world) attempt(args ...string) (status int, output string) {
	if *otherProgram == "" {
		status, stdout, stderr := call(w.T, "", args...)
		return status, stdout + stderr
	}
	cmd := w.command("")
	cmd.Args = append(cmd.Args, args...)
	out, err := cmd.CombinedOutput()
	return exitStatus(err), string(out)
}

func TestTheReleasesListIsWhole(t *testing.T) {
	w := newWorld(t)
	if sum := fmt.Sprintf("%x", sha256.Sum256(w.read(releaseFolder+"/interface.txt"))); sum != "3bbcfc2b38222790bb5f433ac2f5e26354637bbb93b2a0a7eeeb0c2546595073" {
		t.Errorf("the list has changed, to %s, but what a release offered cannot", sum)
	}
	// TestTheControlsThatTheReleasePostedWorkOnItsDatabase uses each of these.
	w.promised("control", func(id string) bool {
		return slices.ContainsFunc(oldControls(), func(c oldControl) bool { return c.id == id })
	})
}

func TestTheReleasesCommandLineAndSettingsStay(t *testing.T) {
	w := newWorld(t)
	w.promised("subcommand", func(name string) bool {
		status, help := w.attempt(strings.Fields(name + " --help")...)
		return status == 0 && strings.Contains(help, "Usage:\n  gomoku-bot "+name)
	})
	w.promised("flag", func(line string) bool {
		status, _ := w.attempt(strings.Fields(line + " --help")...)
		return status == 0
	})
	opens := func(settings string) bool { // an unknown key is refused
		w.configure(settings)
		status, _ := w.attempt("engine", "--config", filepath.Join(w.folder, "config.toml"))
		return status == 0
	}
	w.promised("setting", opens)
	example := string(w.read(releaseFolder + "/config.example.toml"))
	if !opens(example) || !opens(regexp.MustCompile(`(?m)^#(\S)`).ReplaceAllString(example, "$1")) {
		t.Error("the release's config.example.toml is refused, as it is or with every setting in force")
	}
	w.configure("")
	w.promised("variable", func(name string) bool {
		cmd := w.command("")
		cmd.Args, cmd.Env = append(cmd.Args, "backup"), append(cmd.Env, name+"=not valid?")
		out, _ := cmd.CombinedOutput()
		return strings.Contains(string(out), name) && !strings.Contains(string(out), "stat gomoku.db")
	})
}

// offer is a command or an option, as Discord holds it.
type offer struct {
	Name                   string
	Type                   int
	Required, Autocomplete bool
	Min                    int `json:"min_value"`
	Max                    int `json:"max_value"`
	Options                []offer
	Choices                []struct{ Value string }
}

// offers returns the commands and options by their path, such as "gomoku start rule".
func (w *world) offers() map[string]offer {
	_, answer := w.request(http.DefaultClient, http.MethodGet, w.discord.URL+"/applications/"+w.discord.AppID+"/commands", "",
		"Authorization", "Bot "+w.discord.Token, "User-Agent", "DiscordBot (gomokubot, test)")
	var root offer
	w.must(json.Unmarshal([]byte(answer), &root.Options))
	all := map[string]offer{}
	var add func(path string, parent offer)
	add = func(path string, parent offer) {
		for _, o := range parent.Options {
			all[path+o.Name] = o
			add(path+o.Name+" ", o)
		}
	}
	add("", root)
	return all
}

// accepts reports whether a value for an option is suggested, and answered otherwise than nonsense is.
func (w *world) accepts(path, value string) bool {
	user, channel := w.discord.NewUser("admin"), w.discord.NewTextChannel()
	user.SetAdmin(true)
	refusal := user.Run(channel, "/"+path+":nonsense").Wait().Text()
	suggested := slices.ContainsFunc(user.Complete(channel, "/"+path+":"+value), func(c discordtest.Choice) bool { return c.Value == value })
	return suggested && user.Run(channel, "/"+path+":"+value).Wait().Text() != strings.ReplaceAll(refusal, "nonsense", value)
}

func TestTheReleasesChatCommandsStay(t *testing.T) {
	w := newTgWorld(t)
	w.discordToken = w.discord.Token
	w.start()
	w.discord.WaitConnected()
	w.discord.Wait("the commands", func() bool { return len(w.discord.Commands()) > 0 })
	offers := w.offers()
	w.promised("command", func(line string) bool { // and the options that it may require
		path, required, _ := strings.Cut(line, " = ")
		command, ok := offers[path]
		return ok && !slices.ContainsFunc(command.Options, func(o offer) bool { return o.Required && o.Name != required })
	})
	w.promised("option", func(line string) bool {
		path, shape, _ := strings.Cut(line, " = ")
		var old offer
		_, err := fmt.Sscanf(shape, "type %d from %d to %d", &old.Type, &old.Min, &old.Max)
		o := offers[path]
		return err == nil && o.Type == old.Type && o.Min <= old.Min && (o.Max == 0 || o.Max >= old.Max)
	})
	w.promised("suggestions", func(path string) bool { return offers[path].Autocomplete })
	w.promised("choice", func(line string) bool {
		path, value, _ := strings.Cut(line, " = ")
		o := offers[path]
		return slices.Contains(o.Choices, struct{ Value string }{value}) || o.Autocomplete && w.accepts(path, value)
	})
	menu := func() string { return fmt.Sprint(w.telegram.Commands("all_chat_administrators", "")) }
	w.telegram.Wait("the menu", func() bool { return menu() != "[]" })
	w.promised("telegram", func(name string) bool { return strings.Contains(menu(), "{"+name+" ") })
}

func TestTheReleasesRoutesAndMetricsStay(t *testing.T) {
	w := newWorld(t)
	serves := func(client *http.Client, base string) func(string) bool {
		return func(line string) bool {
			parts := append(strings.SplitN(line, " ", 3), "")
			status, _ := w.request(client, parts[0], base+parts[1], parts[2])
			return status == http.StatusOK
		}
	}
	w.configure("monitor.listen = ':0'\ndiscord.listen = ':0'\nbackup.every = '24h'\n" + testConfig)
	w.spawn(w.command(w.discord.Token))
	w.awaitLog("listening for interactions", 1)
	endpoint := regexp.MustCompile(`listening for interactions.*?(127\.0\.0\.1:\d+)`).FindStringSubmatch(w.log.text())[1]
	w.promised("route discord", func(line string) bool {
		const ping = `{"type":1}`
		method, path, _ := strings.Cut(line, " ")
		var headers []string
		for name, values := range w.discord.Sign([]byte(ping), time.Now()) {
			headers = append(headers, name, values[0])
		}
		_, pong := w.request(http.DefaultClient, method, "http://"+endpoint+path, ping, headers...)
		return strings.TrimSpace(pong) == ping
	})
	w.discord.DeliverTo(endpoint)
	w.discord.Wait("the commands", func() bool { return len(w.discord.Commands()) > 0 })
	w.duel(w.channel, "", "h8")
	monitor := "http://" + w.monitored().address
	w.promised("route monitor", serves(http.DefaultClient, monitor))
	w.promised("route socket", serves(&http.Client{Transport: &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
		return net.Dial("unix", filepath.Join(w.folder, "gomoku.db.sock"))
	}}}, "http://bot"))

	response, err := http.Get(monitor + "/metrics")
	w.must(err)
	defer response.Body.Close()
	metrics, err := io.ReadAll(response.Body)
	w.must(err)
	w.promised("metric", func(line string) bool {
		fields := strings.Fields(line) // the name, the type, and the labels
		sample := `(?m)^` + fields[0] + `(_count)?\b.*` + strings.Join(fields[2:], `=.*`)
		return strings.Contains(string(metrics), "# TYPE "+fields[0]+" "+fields[1]) && regexp.MustCompile(sample).Match(metrics)
	})

	demo := &webStage{world: w}
	demo.crash()
	demo.command(0, "start")
	var board string
	demo.until(0, "a board", func(m webMessage) bool {
		return strings.Contains(fmt.Sprint(m.Text), "Your move") && json.Unmarshal(m.ID, &board) == nil
	})
	w.promised("route demo", func(line string) bool {
		return serves(http.DefaultClient, demo.url)(strings.ReplaceAll(line, "{message}", board))
	})
}
