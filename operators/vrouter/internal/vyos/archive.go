package vyos

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"slices"
	"sync"
)

// A compressor is large, and a fleet's change needs one for each router.
var zippers = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

var packedPrograms = sync.OnceValues(func() ([]byte, error) { return pack(programs(), (*tar.Writer).Flush) })

// archive packs the files as one tar in two gzip members, of which the first is the same for every attempt. Equal
// attempts give equal bytes, so an upload that is repeated changes nothing.
func (a Attempt) archive() ([]byte, error) {
	data, err := a.data()
	if err != nil {
		return nil, err
	}
	head, headErr := packedPrograms()
	tail, tailErr := pack(data, (*tar.Writer).Close)
	return slices.Concat(head, tail), errors.Join(headErr, tailErr)
}

func pack(files []file, end func(*tar.Writer) error) ([]byte, error) {
	var packed bytes.Buffer
	zipper := zippers.Get().(*gzip.Writer) //nolint:forcetypeassert // the pool holds nothing else
	defer zippers.Put(zipper)
	zipper.Reset(&packed)
	archive := tar.NewWriter(zipper)
	for _, f := range files {
		if err := archive.WriteHeader(&tar.Header{Name: f.name, Mode: 0o600, Size: int64(len(f.content))}); err != nil {
			return nil, err
		}
		if _, err := io.WriteString(archive, f.content); err != nil {
			return nil, err
		}
	}
	err := errors.Join(end(archive), zipper.Close())
	return packed.Bytes(), err
}
