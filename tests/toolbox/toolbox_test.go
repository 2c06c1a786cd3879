package toolbox

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/md5"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

func program(version string) []byte { return []byte("#!/bin/sh\necho " + version + "\n") }

func archiveOf(t *testing.T, name string, content []byte) []byte {
	t.Helper()
	var buffer bytes.Buffer
	zipped := gzip.NewWriter(&buffer)
	files := tar.NewWriter(zipped)
	headerErr := files.WriteHeader(&tar.Header{Name: name, Size: int64(len(content))})
	_, err := files.Write(content)
	if err := errors.Join(headerErr, err, files.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	return buffer.Bytes()
}

// maker serves downloads and their sums, as a tool's maker would.
func maker(t *testing.T) (url string, requests *atomic.Int32) {
	t.Helper()
	archive := archiveOf(t, "./linux/gadget", program("v2 packed"))
	files := map[string][]byte{
		"/gadget":            program("v2 plain"),
		"/gadget.sha256":     fmt.Appendf(nil, "%x", sha256.Sum256(program("v2 plain"))),
		"/gadget.tgz":        archive,
		"/gadget.tgz.sha256": fmt.Appendf(nil, "%X  gadget.tgz\r\n", sha256.Sum256(archive)),
		"/gadget.md5":        fmt.Appendf(nil, "%x\n", md5.Sum(program("v2 plain"))),
		"/tampered.md5":      fmt.Appendf(nil, "%x\n", md5.Sum(program("v2 plain"))),
		"/tampered":          program("v2 tampered"),
		"/tampered.sha256":   fmt.Appendf(nil, "%x", sha256.Sum256(program("v2 plain"))),
		"/blank":             program("v2"),
		"/blank.sha256":      nil,
		"/unsummed":          program("v2"),
	}
	requests = &atomic.Int32{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		if content, found := files[r.URL.Path]; found {
			_, _ = w.Write(content)
			return
		}
		http.NotFound(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL, requests
}

func gadget(sources ...Source) Tool {
	return Tool{Name: "gadget", VersionArgs: []string{}, Accepts: regexp.MustCompile(`^v2`), Sources: sources}
}

func newBox(t *testing.T) *Box {
	t.Helper()
	t.Setenv("PATH", t.TempDir())
	return &Box{Cache: t.TempDir(), Log: io.Discard}
}

func expectVersion(t *testing.T, box *Box, tool Tool, want string) {
	t.Helper()
	bin, err := box.Link(t.Context(), tool)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := Output(exec.CommandContext(t.Context(), filepath.Join(bin, tool.Name))); err != nil || got != want+"\n" {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestDownloadFollowsAMissingMicromambaAndIsCached(t *testing.T) {
	url, requests := maker(t)
	box := newBox(t)
	tool := gadget(Conda{Package: "gadget", Version: "2"}, Download{URL: url + "/gadget", ChecksumSuffix: ".sha256"})
	expectVersion(t, box, tool, "v2 plain")
	expectVersion(t, &Box{Cache: box.Cache, Checkout: "a second clone", Log: io.Discard}, tool, "v2 plain")
	if requests.Load() != 2 {
		t.Errorf("%d requests for one file and its sum", requests.Load())
	}
	expectVersion(t, box, gadget(Download{URL: url + "/gadget.tgz", ChecksumSuffix: ".sha256", Member: "linux/gadget"}), "v2 packed")
}

func TestDownloadWithAnMD5Sum(t *testing.T) {
	url, _ := maker(t)
	expectVersion(t, newBox(t), gadget(Download{URL: url + "/gadget", ChecksumSuffix: md5Suffix}), "v2 plain")
	if _, err := newBox(t).Path(t.Context(), gadget(Download{URL: url + "/tampered", ChecksumSuffix: md5Suffix})); err == nil {
		t.Error("a changed file was taken")
	}
}

func TestBadDownloadsLeaveNoProgram(t *testing.T) {
	url, _ := maker(t)
	for path, want := range map[string]string{
		"/tampered": "not the published one", "/blank": "not the published one", "/unsummed": "404", "/gadget.tgz": "holds no absent",
	} {
		box := newBox(t)
		_, err := box.Path(t.Context(), gadget(Download{URL: url + path, ChecksumSuffix: ".sha256", Member: "absent"}))
		kept, _ := filepath.Glob(filepath.Join(box.Cache, "*", "*"))
		if err == nil || !strings.Contains(err.Error(), want) || len(kept) > 0 {
			t.Errorf("%s: %v, and the cache holds %v", path, err, kept)
		}
	}
}

func TestPathWinsIfItsVersionFits(t *testing.T) {
	url, _ := maker(t)
	for installed, want := range map[string]string{"v2 local": "v2 local", "v1 local": "v2 plain"} {
		box := newBox(t)
		if err := os.WriteFile(filepath.Join(os.Getenv("PATH"), "gadget"), program(installed), 0o755); err != nil {
			t.Fatal(err)
		}
		expectVersion(t, box, gadget(Download{URL: url + "/gadget", ChecksumSuffix: ".sha256"}), want)
	}
}

func TestEntryIsFilledOnce(t *testing.T) {
	box := newBox(t)
	var fills atomic.Int32
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			dir, err := box.Entry(t.Context(), "entry", func(_ context.Context, dir string) error {
				fills.Add(1)
				return os.WriteFile(filepath.Join(dir, "file"), nil, 0o644)
			})
			if err != nil || !exists(filepath.Join(dir, "file")) {
				t.Errorf("%s: %v", dir, err)
			}
		})
	}
	callers.Wait()
	if fills.Load() != 1 {
		t.Errorf("filled %d times", fills.Load())
	}
}
