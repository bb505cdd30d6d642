package load

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"text/tabwriter"
	"time"

	"golang.org/x/sync/errgroup"

	"gomokubot/game"
	discordtest "gomokubot/internal/standin/discord"
)

// pagesRest is how long a table rests between moves: longer than the chat's board waits to follow a page, which would flatter the page.
const pagesRest = 4 * time.Second

// pagesReport compares play without and with open pages.
type pagesReport struct {
	Pages int
	// Closed has no page open. InChat and OnPage have them all open, and differ in where the moves are made.
	Closed, InChat, OnPage pagesPhase
}

type pagesPhase struct {
	phase
	// Pages holds each move's time to the opponent's page, and Late by how much that came after the chat's board, where it did.
	Pages, Late []time.Duration
}

// pageTable is a table whose players may have their pages open.
type pageTable struct {
	*table
	tabs []*tab
}

// Pages plays games without board pages, and then with so many open: one for each player.
func Pages(ctx context.Context, options Options, pages int) error {
	address, err := freeAddress()
	if err != nil {
		return err
	}
	options.Env = append(slices.Clone(options.Env), "GOMOKU_WEB_URL=http://"+address, "GOMOKU_WEB_LISTEN="+address)
	r := pagesReport{Pages: pages}
	broken, err := withBot(ctx, options, func(ctx context.Context, discord *discordtest.Server, bot *bot) error {
		hall := newHallOf(discord, pages/2, 0)
		fmt.Fprintf(options.Progress, "Setting up %d games…\n", pages/2)
		if err := hall.setUp(ctx); err != nil {
			return err
		}
		tables := make([]*pageTable, len(hall.members))
		for n, t := range hall.members {
			tables[n] = &pageTable{table: t}
		}
		play := func(p *pagesPhase, what string, move pageMove) {
			fmt.Fprintf(options.Progress, "Playing %s for %v…\n", what, options.Time)
			bot.measure(&p.phase, func() { p.play(ctx, tables, options.Time, move) })
		}
		play(&r.Closed, "in the chat", (*pageTable).moveInChat)
		fmt.Fprintf(options.Progress, "Opening %d pages…\n", pages)
		if err := openPages(ctx, tables); err != nil {
			return err
		}
		play(&r.InChat, "in the chat", (*pageTable).moveInChat)
		play(&r.OnPage, "on the pages", (*pageTable).moveOnPage)
		return nil
	})
	if err != nil {
		return err
	}
	return r.write(options.Out, broken)
}

func freeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// openPages has each player press Open, and follow their link from an address of their own.
func openPages(ctx context.Context, tables []*pageTable) error {
	transport := &http.Transport{MaxIdleConnsPerHost: setUpAtOnce} // as a proxy shares its connections
	var opening errgroup.Group
	opening.SetLimit(setUpAtOnce)
	for n, t := range tables {
		opening.Go(func() error {
			for side, player := range t.players {
				answer, _ := t.ask(ctx, func() *discordtest.Interaction { return player.Press(t.board(), "Open") }) // to ask, a whisper is a refusal
				i := slices.IndexFunc(answer.Buttons, func(b discordtest.Button) bool { return strings.Contains(b.URL, "#t=") })
				if i < 0 {
					return fmt.Errorf("the answer to Open has no link: %s", answer.Text())
				}
				address := netip.AddrFrom4([4]byte{10, byte(n >> 8), byte(n), byte(side)})
				tab, err := openTab(ctx, transport, answer.Buttons[i].URL, address.String())
				if err != nil {
					return err
				}
				t.tabs = append(t.tabs, tab)
			}
			return nil
		})
	}
	return opening.Wait()
}

// pageMove makes a side's move, and returns it with the time at which the chat showed it.
type pageMove func(t *pageTable, ctx context.Context, side int) (game.Point, time.Time, error)

func (t *pageTable) moveInChat(ctx context.Context, side int) (game.Point, time.Time, error) {
	point, o := t.play(ctx, side, t.position.Legal())
	return point, time.Now(), o.err
}

func (t *pageTable) moveOnPage(ctx context.Context, side int) (game.Point, time.Time, error) {
	legal := t.position.Legal()
	point, sent := legal[t.random.IntN(len(legal))], make(chan error, 1)
	t.dropShown()
	go func() { sent <- t.tabs[side].play(ctx, point) }()
	_, err := t.await(ctx, patience)
	shown := time.Now()
	return point, shown, errors.Join(<-sent, err)
}

// play has every table make a move in each pagesRest, evenly spread. A game that ends stays on its pages.
func (p *pagesPhase) play(ctx context.Context, tables []*pageTable, length time.Duration, move pageMove) {
	var playing sync.WaitGroup
	start := time.Now()
	for n, t := range tables {
		playing.Go(func() {
			wait := pagesRest * time.Duration(n) / time.Duration(len(tables))
			for time.Since(start)+wait < length && !t.position.Over() && pause(ctx, wait) && p.move(ctx, t, move) {
				wait = pagesRest
			}
		})
	}
	playing.Wait()
	p.Elapsed = time.Since(start)
}

// move reports whether the table can play on.
func (p *pagesPhase) move(ctx context.Context, t *pageTable, move pageMove) bool {
	side, began := t.position.Len()%2, time.Now()
	point, inChat, err := move(t, ctx, side)
	if err == nil {
		t.position, err = t.position.Play(point)
	}
	var onPage [2]time.Time
	for i := 0; i < len(t.tabs) && err == nil; i++ {
		onPage[i], err = t.tabs[i].await(ctx, t.position.Len())
	}
	p.note(outcome{board: inChat.Sub(began), err: err})
	if err != nil || t.tabs == nil {
		return err == nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.Pages = append(p.Pages, onPage[1-side].Sub(began))
	if late := onPage[1-side].Sub(inChat); late > 0 {
		p.Late = append(p.Late, late)
	}
	return true
}

func (r *pagesReport) write(out io.Writer, broken string) error {
	fmt.Fprintf(out, "%d board pages in %d games\n\n", r.Pages, r.Pages/2)
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	row := func(name string, cell func(*pagesPhase) any) {
		fmt.Fprintf(table, "%s\t%v\t%v\t%v\n", name, cell(&r.Closed), cell(&r.InChat), cell(&r.OnPage))
	}
	fmt.Fprintln(table, "\tno page open\tmoves in the chat\tmoves on the page")
	row("moves", func(p *pagesPhase) any { return len(p.Boards) })
	row("moves that failed", func(p *pagesPhase) any { return p.Failed })
	row("the chat's board, ms: p50 p90 p99 max", func(p *pagesPhase) any { return percentiles(p.Boards) })
	row("the other page, ms: p50 p90 p99 max", func(p *pagesPhase) any { return percentiles(p.Pages) })
	row("moves that reached the page later", func(p *pagesPhase) any { return len(p.Late) })
	row("by ms: p50 p90 p99 max", func(p *pagesPhase) any { return percentiles(p.Late) })
	row("CPUs that the bot used", func(p *pagesPhase) any { return known(p.CPU, "%.2f", p.CPU.Seconds()/p.Elapsed.Seconds()) })
	row("most memory apart from files", func(p *pagesPhase) any { return megabytes(p.Memory) })
	err := table.Flush()
	fmt.Fprintf(out, "\nmemory that the pages added: %s\n", megabytes(max(r.InChat.Memory, r.OnPage.Memory)-r.Closed.Memory))
	for _, p := range []*pagesPhase{&r.Closed, &r.InChat, &r.OnPage} {
		if p.FirstFailure != nil {
			fmt.Fprintf(out, "a move failed: %v\n", p.FirstFailure)
		}
	}
	fmt.Fprint(out, broken)
	return err
}
