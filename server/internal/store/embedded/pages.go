package embedded

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"io"
	"math"
	"slices"
)

// This file reads bbolt's pages without bbolt. Given a damaged page, bbolt and its own Tx.Check can panic
// on a goroutine of their own, where nothing can recover.
//
// The first two pages are headers, which commits overwrite in turn. The newer one leads to a tree of
// buckets and perhaps to a list of free pages. Numbers are in the machine's byte order.
const (
	pageHeaderSize   = 16 // id (8), kind (2), count (2), further pages (4)
	elementSize      = 16 // branch: key offset, key size (4 each), child (8); leaf: flags, key offset, key size, value size
	bucketHeaderSize = 16 // root page, or 0 if a leaf follows inline (8); sequence (8)

	branchPage   = 0x01
	leafPage     = 0x02
	freeListPage = 0x10
	bucketFlag   = 0x01

	// Offsets within a header page.
	rootOffset     = 32
	freeListOffset = 48
	endOffset      = 56
	commitOffset   = 64
	hashOffset     = 72

	noFreeList = math.MaxUint64
	// longFreeList as a page's count means that the true count comes first in the list.
	longFreeList = math.MaxUint16
)

var native = binary.NativeEndian

// pageWalk visits every key of a bbolt file, and checks each page on the way.
type pageWalk struct {
	file     io.ReaderAt
	pageSize uint64
	// visit is given slices that are valid only during the call.
	visit func(in bucket, key, value []byte)

	// seen has an element for each page, which is set once something has referred to it.
	seen []bool
	// buffers holds the page that is open at each depth.
	buffers [][]byte
}

func damagedPage(id uint64, fault string) error {
	return fmt.Errorf("%w (page %d of %s %s)", errDamaged, id, FileName, fault)
}

// run walks a file of some size. It also reports whether one header page is damaged, which bbolt passes
// over in silence, although the other may be one commit behind.
func (w *pageWalk) run(size uint64) (lostHeader bool, err error) {
	var header []byte
	for id := range uint64(2) {
		page, hash := make([]byte, hashOffset+8), fnv.New64a()
		if _, err := w.file.ReadAt(page, int64(id*w.pageSize)); err != nil {
			return false, damagedPage(id, "cannot be read: "+err.Error())
		}
		_, _ = hash.Write(page[pageHeaderSize:hashOffset]) // never fails
		if hash.Sum64() != native.Uint64(page[hashOffset:]) {
			lostHeader = true
		} else if header == nil || native.Uint64(page[commitOffset:]) > native.Uint64(header[commitOffset:]) {
			header = page
		}
	}
	if header == nil {
		return true, damagedPage(0, "is not a header")
	}
	pages := native.Uint64(header[endOffset:])
	if pages > size/w.pageSize {
		return lostHeader, fmt.Errorf("%w (the file was cut short)", errDamaged)
	}
	w.seen = make([]bool, pages)
	if err := w.tree(native.Uint64(header[rootOffset:]), span{}); err != nil {
		return lostHeader, err
	}
	if id := native.Uint64(header[freeListOffset:]); id != noFreeList {
		return lostHeader, w.freeList(id)
	}
	return lostHeader, nil
}

// claim fails for a page that is a header, lies past the end, or has been claimed before.
func (w *pageWalk) claim(id uint64) bool {
	if id < 2 || id >= uint64(len(w.seen)) || w.seen[id] {
		return false
	}
	w.seen[id] = true
	return true
}

// read gives a page together with the further pages that it spans.
func (w *pageWalk) read(id uint64, depth int) ([]byte, error) {
	if !w.claim(id) {
		return nil, damagedPage(id, "is used twice, or does not exist")
	}
	for depth >= len(w.buffers) {
		w.buffers = append(w.buffers, make([]byte, w.pageSize))
	}
	page := w.buffers[depth][:w.pageSize]
	if _, err := w.file.ReadAt(page, int64(id*w.pageSize)); err != nil {
		return nil, damagedPage(id, "cannot be read: "+err.Error())
	}
	if native.Uint64(page) != id {
		return nil, damagedPage(id, "has been overwritten")
	}
	further := uint64(native.Uint32(page[12:]))
	for i := range further {
		if !w.claim(id + 1 + i) {
			return nil, damagedPage(id, "runs into other pages")
		}
	}
	page = slices.Grow(page, int(further*w.pageSize))[:(1+further)*w.pageSize]
	w.buffers[depth] = page
	if _, err := w.file.ReadAt(page[w.pageSize:], int64((id+1)*w.pageSize)); err != nil {
		return nil, damagedPage(id, "cannot be read: "+err.Error())
	}
	return page, nil
}

// A span is a page's place: its bucket, its depth, and the range of its keys. A nil bound is open.
type span struct {
	in          bucket
	depth       int
	from, below []byte
}

func (w *pageWalk) tree(id uint64, at span) error {
	page, err := w.read(id, at.depth)
	if err != nil {
		return err
	}
	return w.node(id, page, at)
}

type element struct {
	key, value []byte
	child      uint64
	isBucket   bool
}

// elementAt fails for an element that does not lie within its page.
func elementAt(page []byte, i int, isBranch bool) (e element, ok bool) {
	start := uint64(pageHeaderSize + i*elementSize)
	if start+elementSize > uint64(len(page)) {
		return e, false
	}
	field := func(n uint64) uint64 { return uint64(native.Uint32(page[start+4*n:])) }
	offset, keySize, valueSize := field(1), field(2), field(3)
	if isBranch {
		offset, keySize, valueSize, e.child = field(0), field(1), 0, native.Uint64(page[start+8:])
	} else {
		e.isBucket = field(0)&bucketFlag != 0
	}
	if keySize == 0 || start+offset+keySize+valueSize > uint64(len(page)) {
		return e, false
	}
	data := page[start+offset:]
	e.key, e.value = data[:keySize], data[keySize:][:valueSize]
	return e, true
}

func (w *pageWalk) node(id uint64, page []byte, at span) error {
	kind, count := native.Uint16(page[8:]), int(native.Uint16(page[10:]))
	isBranch := kind == branchPage && count > 0
	if !isBranch && kind != leafPage {
		return damagedPage(id, "is of no known kind")
	}
	var previous []byte
	for i := range count {
		e, ok := elementAt(page, i, isBranch)
		if !ok || bytes.Compare(e.key, previous) <= 0 || bytes.Compare(e.key, at.from) < 0 ||
			at.below != nil && bytes.Compare(e.key, at.below) >= 0 {
			return damagedPage(id, "has a key out of place")
		}
		previous = e.key
		var err error
		switch {
		case isBranch:
			child := span{in: at.in, depth: at.depth + 1, from: e.key, below: at.below}
			if next, ok := elementAt(page, i+1, true); ok && i+1 < count {
				child.below = next.key
			}
			err = w.tree(e.child, child)
		case e.isBucket:
			err = w.bucket(id, e.value, span{in: bucket(e.key), depth: at.depth + 1})
		default:
			w.visit(at.in, e.key, e.value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *pageWalk) bucket(parent uint64, value []byte, at span) error {
	switch {
	case len(value) >= bucketHeaderSize && native.Uint64(value) != 0:
		return w.tree(native.Uint64(value), at)
	case len(value) >= bucketHeaderSize+pageHeaderSize && native.Uint16(value[bucketHeaderSize+8:]) == leafPage:
		return w.node(parent, value[bucketHeaderSize:], at)
	default:
		return damagedPage(parent, "has a bucket that cannot be read")
	}
}

func (w *pageWalk) freeList(id uint64) error {
	page, err := w.read(id, 0)
	if err != nil {
		return err
	}
	count, list := uint64(native.Uint16(page[10:])), page[pageHeaderSize:]
	if count == longFreeList {
		count = native.Uint64(list)
		list = list[8:]
	}
	if native.Uint16(page[8:]) != freeListPage || count > uint64(len(list)/8) {
		return damagedPage(id, "is not a list of free pages")
	}
	for i := range count {
		if !w.claim(native.Uint64(list[8*i:])) {
			return damagedPage(id, "lists a page as free that is not")
		}
	}
	return nil
}
