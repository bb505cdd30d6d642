//go:build !amd64 || purego

package board

import "gomokubot/ai/internal/eval"

// vectorized reports whether this CPU runs reshape in assembly.
const vectorized = false

func reshape(b *Board, p Pos) eval.Values { return reshapeGo(b, p) }
