package render

import "encoding/binary"

// adlerStart is the Adler-32 checksum of nothing.
const adlerStart = 1

// updateAdler extends an Adler-32 checksum by data, which may be up to 100 MB.
// It takes eight bytes a step: hash/adler32 takes one, and so would spend a
// seventh of a picture's time.
func updateAdler(checksum uint32, data []byte) uint32 {
	const (
		modulus = 65521
		lanes   = 0x00ff_00ff_00ff_00ff
		// Multiplying four 16-bit lanes by one of these leaves their weighted
		// sum in the top lane. The first of eight bytes counts eight times.
		ones        = 0x0001_0001_0001_0001
		evenWeights = 0x0008_0006_0004_0002
		oddWeights  = 0x0007_0005_0003_0001
	)
	sum, sumOfSums := uint64(checksum&0xffff), uint64(checksum>>16)
	for ; len(data) >= 8; data = data[8:] {
		word := binary.LittleEndian.Uint64(data)
		even, odd := word&lanes, word>>8&lanes
		sumOfSums += 8*sum + (even*evenWeights+odd*oddWeights)>>48
		sum += (even + odd) * ones >> 48
	}
	for _, b := range data {
		sum += uint64(b)
		sumOfSums += sum
	}
	return uint32(sumOfSums%modulus<<16 | sum%modulus)
}
