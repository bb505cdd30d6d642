package render

import "encoding/binary"

const (
	adlerStart   = 1 // the Adler-32 checksum of nothing
	adlerModulus = 65521
)

// updateAdler extends an Adler-32 checksum by data, which may be up to 100 MB.
// It sums eight bytes a step in 16-bit lanes: hash/adler32 takes one, and so
// would spend a quarter of a picture's time.
func updateAdler(checksum uint32, data []byte) uint32 {
	const (
		block = 32
		lanes = 0x00ff_00ff_00ff_00ff
		// Multiplying four lanes by one of these leaves their weighted sum in
		// the top lane. The first of eight bytes counts eight times.
		ones        = 0x0001_0001_0001_0001
		evenWeights = 0x0008_0006_0004_0002
		oddWeights  = 0x0007_0005_0003_0001
	)
	sum, sumOfSums := uint64(checksum&0xffff), uint64(checksum>>16)
	for ; len(data) >= block; data = data[block:] {
		a, b := binary.LittleEndian.Uint64(data), binary.LittleEndian.Uint64(data[8:])
		c, d := binary.LittleEndian.Uint64(data[16:]), binary.LittleEndian.Uint64(data[24:])
		even, odd := a&lanes, a>>8&lanes
		earlier := even + odd // A word counts eight times more for each word after it.
		even, odd = even+b&lanes, odd+b>>8&lanes
		earlier += even + odd
		even, odd = even+c&lanes, odd+c>>8&lanes
		earlier += even + odd
		even, odd = even+d&lanes, odd+d>>8&lanes
		sumOfSums += block*sum + 8*(earlier*ones>>48) + (even*evenWeights+odd*oddWeights)>>48
		sum += (even + odd) * ones >> 48
	}
	for _, b := range data {
		sum += uint64(b)
		sumOfSums += sum
	}
	return uint32(sumOfSums%adlerModulus<<16 | sum%adlerModulus)
}

// joinAdler returns the checksum of two pieces of data, given theirs and the second one's length.
func joinAdler(first, second uint32, length uint64) uint32 {
	carried := uint64(first&0xffff) + adlerModulus - adlerStart // what the first adds to each running sum
	sum := carried + uint64(second&0xffff)
	sumOfSums := uint64(first>>16) + uint64(second>>16) + length*carried
	return uint32(sumOfSums%adlerModulus<<16 | sum%adlerModulus)
}
