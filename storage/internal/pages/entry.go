package pages

const (
	bucketFlag = 1
	// bucketHeaderSize covers a bucket's root page and its sequence.
	bucketHeaderSize = 16
)

// Entry is a record or a bucket. Its slices last only for the call that receives it.
type Entry struct {
	// In is set by Walk to the outermost bucket that holds it, and is empty for those buckets themselves.
	In         string
	Key, Value []byte
	// Raw runs from the start of the key to the end of its page.
	Raw      []byte
	IsBucket bool
}

// Sequence returns a bucket's counter.
func (e Entry) Sequence() uint64 { return order.Uint64(e.Value[8:]) }

// contents returns a bucket's root page, or for a small one that has none, the leaf that follows its header.
func (e Entry) contents() (root uint64, inline page, ok bool) {
	if !e.IsBucket || len(e.Value) < bucketHeaderSize {
		return 0, nil, false
	}
	root, inline = order.Uint64(e.Value), e.Value[bucketHeaderSize:]
	if root != 0 {
		return root, nil, len(inline) == 0
	}
	// Given an id, bbolt would free that page when the bucket next changes.
	if len(inline) < headerSize || inline.kind() != leafKind || inline.id() != 0 {
		return 0, nil, false
	}
	used, ok := inline.used()
	return 0, inline, ok && used == uint64(len(inline))
}
