package pngenc

import (
	"math/bits"
	"slices"
)

// Deflate's alphabets and limits, from RFC 1951. The first alphabet has the bytes, the end of a block, and lengths.
const (
	endOfBlock, firstLength        = 256, 257
	symbolCount, distanceCount     = 286, 30
	shortestRepeat, longestRepeat  = 3, 258
	farthestRepeat, longestHuffman = 32768, 15
)

// repeat stands for bytes that are the same as those some distance back.
type repeat struct{ length, distance int }

// split returns as much of a repeat as deflate can write at once, and the rest.
func (r repeat) split() (first, rest repeat) {
	length := r.length
	if length > longestRepeat {
		length = min(longestRepeat, length-shortestRepeat)
	}
	return repeat{length, r.distance}, repeat{r.length - length, r.distance}
}

// lengthSymbol returns a length's symbol, and the bits that follow its code.
func lengthSymbol(length int) (int, bitString) {
	if length == longestRepeat {
		return symbolCount - 1, 0
	}
	symbol, extra := bucket(length-shortestRepeat, 2)
	return firstLength + symbol, extra
}

func distanceSymbol(distance int) (int, bitString) { return bucket(distance-1, 1) }

// bucket divides a number into a symbol, which has its magnitude and the given
// number of bits below its highest, and the remaining bits.
func bucket(n, kept int) (symbol int, extra bitString) {
	count := max(bits.Len(uint(n))-kept-1, 0)
	return count<<kept + n>>count, newBits(uint64(n&(1<<count-1)), count)
}

// counts has how often each symbol of the two alphabets is used.
type counts struct {
	symbols   [symbolCount]int
	distances [distanceCount]int
}

func (c *counts) addRepeat(r repeat) {
	for r.length > 0 {
		var first repeat
		first, r = r.split()
		length, _ := lengthSymbol(first.length)
		distance, _ := distanceSymbol(first.distance)
		c.symbols[length]++
		c.distances[distance]++
	}
}

// code is a pair of Huffman codes that has every symbol, so that it serves for tiles which are yet to come.
type code struct {
	symbols, distances []bitString
	// lengths has each length's code together with the bits that follow it.
	lengths [longestRepeat + 1]bitString
	// header starts a file's only block.
	header []bitString
}

func newCode(c *counts) *code {
	made := &code{symbols: huffman(c.symbols[:]), distances: huffman(c.distances[:])}
	for length := shortestRepeat; length <= longestRepeat; length++ {
		symbol, extra := lengthSymbol(length)
		made.lengths[length] = made.symbols[symbol].then(extra)
	}

	// The header lists the codes' lengths in a third code. Here that leaves out
	// its three symbols for runs, and gives four bits to each of the other sixteen.
	const lastBlock, dynamic, runSymbols, plainSymbols = 1, 2, 3, 16
	field := func(value, count int) { made.header = pack(made.header, newBits(uint64(value), count)) }
	field(lastBlock, 1)
	field(dynamic, 2)
	field(symbolCount-257, 5)
	field(distanceCount-1, 5)
	field(runSymbols+plainSymbols-4, 4)
	field(0, 3*runSymbols)
	for range plainSymbols {
		field(4, 3)
	}
	for _, b := range slices.Concat(made.symbols, made.distances) {
		made.header = pack(made.header, highestFirst(b.len(), 4))
	}
	return made
}

func (c *code) distance(distance int) bitString {
	symbol, extra := distanceSymbol(distance)
	return c.distances[symbol].then(extra)
}

func (c *code) writeStep(out *bitWriter, s step) {
	if s.distance == 0 {
		out.write(s.tile.bits(s.row)...)
		return
	}
	distance := c.distance(s.distance)
	for rest := s.repeat; rest.length > 0; {
		var first repeat
		first, rest = rest.split()
		out.write(c.lengths[first.length].then(distance))
	}
}

// highestFirst returns a Huffman code's bits in the order in which deflate writes them.
func highestFirst(value, count int) bitString {
	return newBits(bits.Reverse64(uint64(value))>>(64-count), count)
}

// huffman returns the canonical code for some counts. It evens them out until no code is too long.
func huffman(counts []int) []bitString {
	lengths := depths(counts, 1)
	for least := 2; slices.Max(lengths) > longestHuffman; least *= 2 {
		lengths = depths(counts, least)
	}
	codes, next := make([]bitString, len(counts)), 0
	for length := 1; length <= longestHuffman; length++ {
		for symbol := range codes {
			if lengths[symbol] == length {
				codes[symbol] = highestFirst(next, length)
				next++
			}
		}
		next *= 2
	}
	return codes
}

// depths returns each symbol's depth in Huffman's tree, where no symbol counts for less than least.
func depths(counts []int, least int) []int {
	type tree struct {
		weight  int
		symbols []int
	}
	var trees []tree // the lightest first
	add := func(t tree) {
		at, _ := slices.BinarySearchFunc(trees, t.weight+1, func(t tree, weight int) int { return t.weight - weight })
		trees = slices.Insert(trees, at, t)
	}
	for symbol, count := range counts {
		add(tree{max(count, least), []int{symbol}})
	}
	depth := make([]int, len(counts))
	for len(trees) > 1 {
		joined := tree{trees[0].weight + trees[1].weight, slices.Concat(trees[0].symbols, trees[1].symbols)}
		for _, symbol := range joined.symbols {
			depth[symbol]++
		}
		trees = trees[2:]
		add(joined)
	}
	return depth
}

// isShorter reports whether some bits are no more than those of a repeat that needs no splitting.
func (c *code) isShorter(strings []bitString, r repeat) bool {
	return len(strings) == 1 && strings[0].len() <= c.lengths[r.length].len()+c.distance(r.distance).len()
}
