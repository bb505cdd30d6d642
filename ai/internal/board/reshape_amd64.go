//go:build !purego

package board

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/pattern"
)

// vectorized reports whether this CPU runs reshape in assembly.
var vectorized = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

func reshape(b *Board, p Pos) eval.Values {
	if vectorized {
		return reshapeAVX2(b, p)
	}
	return reshapeGo(b, p)
}

//go:noescape
func reshapeAVX2(b *Board, p Pos) eval.Values

// Where the parts of eval.Tables are, for the assembly, which sees only this package's constants.
//
//nolint:unused // reshape_amd64.s reads them
const (
	linesAt        = unsafe.Offsetof(eval.Tables{}.Lines)
	beforeAt       = linesAt + unsafe.Offsetof(pattern.Lines{}.Before)
	afterAt        = linesAt + unsafe.Offsetof(pattern.Lines{}.After)
	shapesAt       = linesAt + unsafe.Offsetof(pattern.Lines{}.ByClass)
	blackEntriesAt = unsafe.Offsetof(eval.Tables{}.Entries)
	whiteEntriesAt = blackEntriesAt + unsafe.Sizeof(eval.Tables{}.Entries[0])
)

// tallies holds, by the low byte of a point's entry, what the point adds to each of the counts.
//
//nolint:unused // reshape_amd64.s reads it
var tallies = func() (table [256][2][16]int8) {
	for i := range table {
		for side := pattern.Black; side <= pattern.White; side++ {
			table[i][side][eval.Entry(i).Threat(side)] = 1
		}
	}
	return table
}()
