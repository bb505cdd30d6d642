package pngenc

import (
	"bytes"
	"hash/adler32"
	"math/rand/v2"
	"testing"
)

func TestAdlerAgreesWithTheStandardLibrary(t *testing.T) {
	noise := make([]byte, 10_000)
	random := rand.New(rand.NewPCG(1, 1))
	for i := range noise {
		noise[i] = byte(random.Uint32())
	}
	for _, data := range [][]byte{noise, bytes.Repeat([]byte{0xff}, 1<<20)} {
		for split := range 20 {
			want := adler32.Checksum(data)
			if joined := joinAdler(adler32.Checksum(data[:split]), adler32.Checksum(data[split:]), uint64(len(data)-split)); joined != want {
				t.Errorf("%d bytes joined at %d: got %#x, want %#x", len(data), split, joined, want)
			}
		}
	}
}

func TestAddedRowsHaveTheChecksumOfTheWhole(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	var whole []byte
	checksum := emptyAdler
	for length := range 1100 {
		row := bytes.Repeat([]byte{0xff}, length) // The largest bytes would be the first to overflow a lane.
		if length%3 != 0 {
			_, _ = random.Read(row)
		}
		whole, checksum = append(whole, row...), addAdler(checksum, row)
		if want := adler32.Checksum(whole); checksum != want {
			t.Fatalf("after a row of %d bytes: got %x, want %x", length, checksum, want)
		}
	}
}
