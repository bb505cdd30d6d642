package record_test

import (
	"encoding/binary"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"gomokubot/game"
	"gomokubot/game/record"
	"gomokubot/internal/gametest"
)

// readCounting also returns how many bytes were allocated. No test here is parallel.
func readCounting(data []byte, d record.Defaults) ([]record.Entry, int) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	entries := record.ReadEach(data, d)
	runtime.ReadMemStats(&after)
	return entries, int(after.TotalAlloc - before.TotalAlloc)
}

// checkAllocation allows for the regular expressions' pools, and for each game's board: a few bytes of SGF can fill one.
func checkAllocation(t *testing.T, allocated, input, games int) {
	t.Helper()
	const fixed, perByte, perGame = 1 << 20, 400, 256 << 10
	// The race detector, which runs the short tests, empties those pools at random.
	if most := fixed + perByte*input + perGame*games; allocated > most && !testing.Short() {
		t.Errorf("%d bytes took %d bytes of memory; want at most %d", input, allocated, most)
	}
}

// fuzzRead starts from a format's samples, and from the other tables' texts that hold its mark.
func fuzzRead(f *testing.F, format, mark string) {
	seeds := slices.Sorted(maps.Keys(samples[format]))
	f.Add([]byte(inUTF16(seeds[0], binary.BigEndian)), uint8(game.Caro))
	for _, text := range seeds {
		f.Add([]byte(text), uint8(game.Freestyle))
	}
	for _, text := range append(slices.Sorted(maps.Keys(accepted)), slices.Sorted(maps.Keys(refused))...) {
		if strings.Contains(text, mark) {
			f.Add([]byte(text), uint8(game.Renju))
			f.Add([]byte(text), uint8(64))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, n uint8) {
		rules := game.Rules()
		entries, allocated := readCounting(data, record.Defaults{Rule: rules[int(n)%len(rules)], RuleGiven: n > 127, Variations: n&64 > 0})
		checkAllocation(t, allocated, len(data), len(entries))
		if len(entries) == 0 || len(entries) > record.MaxGames+1 {
			t.Fatalf("%d entries", len(entries))
		}
		for _, e := range entries {
			if e.Err != nil {
				wantFitToShow(t, e.Err.Error())
				continue
			}
			for _, note := range e.Notes {
				wantFitToShow(t, note.String())
			}
			wantIdentity(t, e.Game)
			if tree, omitted := e.Tree(); omitted == (record.Omitted{}) && !slices.Equal(tree.Game().Moves(), e.Game.Moves()) {
				t.Errorf("the tree shows %v of %v", tree.Game().Moves(), e.Game.Moves())
			}
		}
	})
}

func wantFitToShow(t *testing.T, text string) {
	t.Helper()
	if text == "" || len(text) > 300 || !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return r < ' ' }) {
		t.Errorf("this is not fit to show: %q", text)
	}
}

func FuzzReadSGF(f *testing.F)    { fuzzRead(f, "SGF", "[") }
func FuzzReadPSQ(f *testing.F)    { fuzzRead(f, "PSQ", "Piskvorky") }
func FuzzReadLists(f *testing.F)  { fuzzRead(f, "Lists", "h8") }
func FuzzReadPlayOK(f *testing.F) { fuzzRead(f, "PlayOK", "1. ") }
func FuzzReadRIF(f *testing.F)    { fuzzRead(f, "RIF", "<") }
func FuzzReadC5(f *testing.F)     { fuzzRead(f, "C5", "{") }
func FuzzReadPos(f *testing.F)    { fuzzRead(f, "Pos", "\x89") }
func FuzzReadLinks(f *testing.F)  { fuzzRead(f, "Links", "http") }

// hostile has the start of a file, and what is repeated to fill it.
var hostile = map[string][2]string{
	"list": {"", "h8"}, "list-lines": {"", "h8 i9\n"}, "list-passes": {"", "-- "}, "list-wide": {"", "\ufdfa"},
	"sgf-moves": {"(;C[\xff]", "B[hh]"}, "sgf-open": {"", "(;"}, "sgf-roots": {"", "(;GM["}, "sgf-brackets": {"(;C[", "] ]"},
	"sgf-overruns": {"", "(;GM[4]C[;B[]"}, "sgf-setup": {"(;SZ[20]AB", "[aa:tt]"},
	"psq": {psqHead, "1,1,1 "}, "psq-trailer": {psqHead, "1 "},
	"playok": {playOK, "-- "}, "playok-tags": {"", `[Black "`}, "playok-numbers": {"", "1. h8 "},
	"rif-deep": {"<game>", "<a>"}, "rif-moves": {"<game>", "<move>h8</move>"}, "rif-rules": {"<rules>", `<rule id="1"/>`},
	"c5": {"{[C5]", ";B(H,8);W(H,8)"}, "c5-header": {"{[C5]", "[;B"},
	"link": {"https://renjuportal.com/board?mvs=", "77"}, "link-query": {"https://renjuportal.com/?", "a&"}, "binary": {"", "\x01\xff"},
}

func fill(shape [2]string, size int) []byte {
	return []byte(shape[0] + strings.Repeat(shape[1], (size-len(shape[0]))/len(shape[1])))
}

func TestHostileFilesTakeMemoryInProportion(t *testing.T) {
	gametest.SkipIfShort(t)
	const size = 16 << 10
	for name, shape := range hostile {
		t.Run(name, func(t *testing.T) {
			_, allocated := readCounting(fill(shape, size), record.Defaults{})
			checkAllocation(t, allocated, size, 0)
		})
	}
}

// BenchmarkHostile shows time in proportion to the input: the MB/s of a shape do not fall as it grows.
func BenchmarkHostile(b *testing.B) {
	shapes := maps.Clone(hostile)
	shapes["games"] = [2]string{"", string(record.Write(gametest.Crowded(b, game.Renju, 15, 100, 1), record.SGF))}
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		for _, size := range []int{record.MaxBytes / 16, record.MaxBytes} {
			data := fill(shapes[name], size)
			b.Run(fmt.Sprintf("%s/%dKiB", name, size>>10), func(b *testing.B) {
				b.SetBytes(int64(len(data)))
				b.ReportAllocs()
				for b.Loop() {
					record.ReadEach(data, record.Defaults{})
				}
			})
		}
	}
}
