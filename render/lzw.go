package render

import (
	"encoding/binary"
	"math/bits"
)

// The codes of GIF's LZW for eight bits a pixel. Those below clearCode are the colors.
const (
	clearCode = 256
	endCode   = 257
	lastCode  = 1<<codeBits - 1
	codeBits  = 12
	slotBits  = 14 // The table stays three quarters empty, so few keys collide.
)

// lzwPacker compresses frames to the same bytes as compress/lzw does. That looks
// up every pixel, but a frame is mostly long runs of one color, which this skips.
type lzwPacker struct {
	// table holds a phrase's code, the color that extends it, and the longer phrase's code.
	table [1 << slotBits]uint32
	// runs holds the codes for two pixels of a color, three, and so on.
	runs   [256][]uint16
	newest uint32 // the highest code in use

	output       []byte
	pending      uint64 // bits not yet in output
	count, width uint   // of pending bits, and of a code
}

// pack returns the codes for at least one pixel, valid until the next call.
func (p *lzwPacker) pack(pixels []uint8) []byte {
	p.output, p.pending, p.count, p.width = p.output[:0], 0, 0, 9
	p.restart()
	for len(pixels) > 0 {
		first := pixels[0]
		code, run := uint32(first), runLength(pixels[:min(len(pixels), len(p.runs[first])+1)])
		if run > 1 {
			code = uint32(p.runs[first][run-2])
		}
		length, key, slot := run, uint32(0), new(uint32)
		for ; length < len(pixels); length++ {
			key = code<<8 | uint32(pixels[length])
			if slot = p.find(key); *slot == 0 {
				break
			}
			code = *slot & lastCode
		}
		p.write(code)
		pixels = pixels[length:]
		if p.claimCode() && len(pixels) > 0 {
			*slot = key<<codeBits | p.newest
			if length == run && pixels[0] == first {
				p.runs[first] = append(p.runs[first], uint16(p.newest))
			}
		}
	}
	p.write(endCode)
	return binary.LittleEndian.AppendUint64(p.output, p.pending)[:len(p.output)+int(p.count+7)/8]
}

// find returns the slot that holds key, or the empty one where it belongs.
func (p *lzwPacker) find(key uint32) *uint32 {
	const golden = 0x9e3779b1
	for i := key * golden >> (32 - slotBits); ; i++ {
		if slot := &p.table[i%(1<<slotBits)]; *slot == 0 || *slot>>codeBits == key {
			return slot
		}
	}
}

// claimCode makes newest a new code. If none is left, it restarts and reports false.
func (p *lzwPacker) claimCode() bool {
	p.newest++
	p.width = uint(bits.Len32(p.newest))
	if p.newest == lastCode {
		p.restart()
		return false
	}
	return true
}

// restart forgets every phrase, and tells the decoder to.
func (p *lzwPacker) restart() {
	p.write(clearCode)
	p.newest, p.width = endCode, 9
	clear(p.table[:])
	for i := range p.runs {
		p.runs[i] = p.runs[i][:0]
	}
}

func (p *lzwPacker) write(code uint32) {
	p.pending |= uint64(code) << p.count
	if p.count += p.width; p.count >= 32 {
		p.output = binary.LittleEndian.AppendUint32(p.output, uint32(p.pending))
		p.pending, p.count = p.pending>>32, p.count-32
	}
}

// runLength returns how many pixels at the start have the color of the first.
func runLength(pixels []uint8) int {
	length, eight := 0, uint64(pixels[0])*0x0101_0101_0101_0101
	for ; length+8 <= len(pixels); length += 8 {
		if other := binary.LittleEndian.Uint64(pixels[length:]) ^ eight; other != 0 {
			return length + bits.TrailingZeros64(other)/8
		}
	}
	for length < len(pixels) && pixels[length] == pixels[0] {
		length++
	}
	return length
}
