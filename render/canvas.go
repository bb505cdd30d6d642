package render

import (
	"image"
	"runtime"
	"sync"
)

// canvases saves allocating the pixels anew for every picture.
var canvases = sync.Pool{New: func() any { return new(image.Paletted) }}

// renderSlots bounds the pictures being drawn. More than there are CPUs would be no
// quicker, and each holds a canvas and a compressor of about a megabyte each.
var renderSlots = make(chan struct{}, runtime.GOMAXPROCS(0))

func acquireRenderSlot() (release func()) {
	renderSlots <- struct{}{}
	return func() { <-renderSlots }
}

// borrowCanvas returns a canvas, still painted, that goes back to canvases after use.
func (k *kit) borrowCanvas(height int) *image.Paletted {
	canvas := canvases.Get().(*image.Paletted)
	canvas.Palette = k.bare.Palette
	reshape(canvas, image.Rect(0, 0, pictureSide, height))
	return canvas
}

// reshape makes a canvas cover another area, in the same memory if that is enough.
func reshape(canvas *image.Paletted, area image.Rectangle) {
	pixels := area.Dx() * area.Dy()
	if cap(canvas.Pix) < pixels {
		canvas.Pix = make([]uint8, pixels)
	}
	canvas.Pix, canvas.Stride, canvas.Rect = canvas.Pix[:pixels], area.Dx(), area
}

// part returns an area of a canvas as a canvas that shares its pixels.
func part(canvas *image.Paletted, area image.Rectangle) *image.Paletted {
	return canvas.SubImage(area).(*image.Paletted)
}

// rowOf returns the pixels of row y that lie between an area's sides.
func rowOf(canvas *image.Paletted, area image.Rectangle, y int) []uint8 {
	return canvas.Pix[canvas.PixOffset(area.Min.X, y):][:area.Dx()]
}

// fill paints as much of an area as lies on the canvas.
func fill(canvas *image.Paletted, area image.Rectangle, index uint8) {
	area = area.Intersect(canvas.Rect)
	if area.Empty() {
		return
	}
	pixels, stride, width := canvas.Pix[canvas.PixOffset(area.Min.X, area.Min.Y):], canvas.Stride, area.Dx()
	const narrow = 8 // Up to this width, going down each column beats copying rows.
	if width <= narrow {
		for x := range width {
			for at, end := x, area.Dy()*stride; at < end; at += stride {
				pixels[at] = index
			}
		}
		return
	}
	pixels[0] = index
	for done := 1; done < width; done *= 2 {
		copy(pixels[done:width], pixels[:done])
	}
	for y := 1; y < area.Dy(); y++ {
		copy(pixels[y*stride:], pixels[:width])
	}
}
