package toolbox

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/md5"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
)

const (
	maxChecksumSize = 4 << 10
	maxDownloadSize = 512 << 20
	// md5Suffix is for a maker that publishes no better sum.
	md5Suffix = ".md5"
)

// Download is a maker's official build, checked against the sum that is published beside it.
type Download struct {
	URL string
	// ChecksumSuffix turns URL into the URL of its sum, which is SHA-256 unless the suffix says MD5.
	ChecksumSuffix string
	// Member is the program's path within a gzipped tar archive. Without it, the download is the program.
	Member string
}

// Location implements Source.
func (d Download) Location(_ *Box, program string) (entry, path string, err error) {
	return "download-" + program + "-" + Digest(d.URL), program, nil
}

// Fetch implements Source.
func (d Download) Fetch(ctx context.Context, box *Box, program, dir string) error {
	box.sayf("downloading %s", d.URL)
	published, err := get(ctx, d.URL+d.ChecksumSuffix, maxChecksumSize)
	if err != nil {
		return err
	}
	content, err := get(ctx, d.URL, maxDownloadSize)
	if err != nil {
		return err
	}
	hash := sha256.New()
	if d.ChecksumSuffix == md5Suffix {
		hash = md5.New()
	}
	hash.Write(content)
	sum := hash.Sum(nil)
	if words := strings.Fields(string(published)); len(words) == 0 || !strings.EqualFold(words[0], hex.EncodeToString(sum)) {
		return fmt.Errorf("%s has the checksum %x, which is not the published one", d.URL, sum)
	}
	if d.Member != "" {
		if content, err = extract(content, d.Member); err != nil {
			return fmt.Errorf("%s: %w", d.URL, err)
		}
	}
	return os.WriteFile(filepath.Join(dir, program), content, 0o755)
}

func get(ctx context.Context, url string, limit int64) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", url, response.Status)
	}
	content, err := io.ReadAll(io.LimitReader(response.Body, limit+1))
	if int64(len(content)) > limit {
		return nil, fmt.Errorf("%s is larger than %d bytes", url, limit)
	}
	return content, err
}

func extract(archive []byte, member string) ([]byte, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return nil, err
	}
	files := tar.NewReader(unzipped)
	for {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return nil, fmt.Errorf("the archive holds no %s", member)
		}
		if err != nil {
			return nil, err
		}
		if path.Clean(header.Name) == member {
			return io.ReadAll(files)
		}
	}
}
