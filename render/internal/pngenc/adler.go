package pngenc

import "encoding/binary"

// emptyAdler is the Adler-32 checksum of no data.
const emptyAdler uint32 = 1

const modulus = 65521

// addAdler returns a checksum with one more row, of up to 256 MB. It takes eight bytes at a step,
// since hash/adler32 takes one, which came to a sixth of a picture's time.
func addAdler(checksum uint32, row []byte) uint32 {
	// Multiplying four 16-bit lanes by four weights leaves their weighted sum in the top lane.
	const lanes, ones, evenWeights, oddWeights = 0x00ff00ff00ff00ff, 0x0001000100010001, 0x0008000600040002, 0x0007000500030001
	sum, sumOfSums := uint64(checksum&0xffff), uint64(checksum>>16)
	for ; len(row) >= 8; row = row[8:] {
		word := binary.LittleEndian.Uint64(row)
		even, odd := word&lanes, word>>8&lanes
		sumOfSums += 8*sum + (even*evenWeights+odd*oddWeights)>>48
		sum += (even + odd) * ones >> 48
	}
	for _, b := range row {
		sum += uint64(b)
		sumOfSums += sum
	}
	return uint32(sumOfSums%modulus<<16 | sum%modulus)
}

// joinAdler returns the checksum of two pieces of data, given theirs and the second one's length.
// hash/adler32 cannot, and a strip's rows are not drawn, so they cannot be summed again.
func joinAdler(first, second uint32, length uint64) uint32 {
	carried := uint64(first&0xffff) + modulus - 1 // what the first adds to each running sum, which starts at 1
	sum := carried + uint64(second&0xffff)
	sumOfSums := uint64(first>>16) + uint64(second>>16) + length*carried
	return uint32(sumOfSums%modulus<<16 | sum%modulus)
}
