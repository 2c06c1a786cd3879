package s3

import (
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
)

const secretKey = "hush-hush"

// bucket is as much of S3 as the subcommands need. The lab has a real server.
type bucket struct {
	mu      sync.Mutex
	objects map[string]string
	puts    []string
	// denied holds the methods that the key may not use.
	denied []string
}

func (b *bucket) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	b.mu.Lock()
	defer b.mu.Unlock()
	stored, found := b.objects[r.URL.Path]
	switch {
	case slices.Contains(b.denied, r.Method) || !strings.Contains(r.Header.Get("Authorization"), "Credential=backup/"):
		w.WriteHeader(http.StatusForbidden)
	case r.Method == http.MethodPut:
		body, _ := io.ReadAll(r.Body)
		b.objects[r.URL.Path], b.puts = string(body), append(b.puts, r.URL.Path)
	case r.URL.Query().Has("list-type"):
		fmt.Fprint(w, "<ListBucketResult>")
		for key := range b.objects {
			if rest, within := strings.CutPrefix(key, "/ovn/"+r.URL.Query().Get("prefix")); within && !strings.Contains(rest, r.URL.Query().Get("delimiter")) {
				fmt.Fprintf(w, "<Contents><Key>%s</Key></Contents>", strings.TrimPrefix(key, "/ovn/"))
			}
		}
		fmt.Fprint(w, "</ListBucketResult>")
	case found:
		w.Header().Set("Content-Length", fmt.Sprint(len(stored)))
		w.Header().Set("Last-Modified", "Sun, 06 Sep 2026 02:00:00 GMT")
		fmt.Fprint(w, stored)
	default:
		w.WriteHeader(http.StatusNotFound)
	}
}

// run runs a subcommand against the bucket, with some keys of the credentials changed.
func (b *bucket) run(t *testing.T, command string, changed map[string]string, args ...string) (code int, printed string) {
	t.Helper()
	server := httptest.NewUnstartedServer(b)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	keys := map[string]string{
		"access-key-id": "backup", "secret-access-key": secretKey,
		"ca.crt": string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})),
	}
	maps.Copy(keys, changed)
	var output strings.Builder
	code = Main(command, append([]string{
		"--credentials=" + folder(t, keys), "--endpoint=" + server.URL, "--region=lab", "--bucket=ovn", "--prefix=/a b/",
	}, args...), &output)
	if strings.Contains(output.String(), secretKey) {
		t.Errorf("the key is in:\n%s", &output)
	}
	return code, output.String()
}

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		testenv.Must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	return dir
}

func TestUpload(t *testing.T) {
	const newest, cut, whole = "/ovn/a b/sb-20260906T020000Z.backup", "/ovn/a b/nb-20260905T020000Z.backup", "/ovn/a b/sb-20260904T020000Z.backup"
	snapshots := folder(t, map[string]string{
		filepath.Base(newest): "data", filepath.Base(cut): "data", filepath.Base(whole): "data", ".partial": "da", "notes.backup": "text",
	})
	for name, c := range map[string]struct {
		keys    map[string]string
		denied  []string
		args    []string
		puts    []string
		code    int
		message string
	}{
		"what is missing or cut short": {puts: []string{newest, cut}},
		"keys from an editor":          {keys: map[string]string{"access-key-id": "\ufeffbackup\r\n\r\n"}, puts: []string{newest, cut}},
		"a key that only writes":       {denied: []string{http.MethodHead}, puts: []string{newest, cut, whole}},
		"a key that only reads":        {denied: []string{http.MethodPut}, code: 1, message: "to bucket ovn: Access Denied"},
		"an unknown CA":                {keys: map[string]string{"ca.crt": ""}, code: 1, message: "unknown authority"},
		"a broken CA":                  {keys: map[string]string{"ca.crt": "text"}, code: 1, message: "ca.crt of the credentials Secret holds no PEM"},
		"no Secret":                    {args: []string{"--credentials=" + t.TempDir()}, code: 1, message: "is missing, or has no access-key-id"},
		"no snapshot":                  {args: []string{"--snapshots=" + t.TempDir()}, code: 1, message: "holds no snapshot"},
		"no bucket":                    {args: []string{"--bucket="}, code: 2, message: "needs --snapshots"},
	} {
		t.Run(name, func(t *testing.T) {
			b := &bucket{objects: map[string]string{cut: "da", whole: "data"}, denied: c.denied}
			code, output := b.run(t, "upload-snapshots", c.keys, append([]string{"--snapshots=" + snapshots}, c.args...)...)
			if code != c.code || !strings.Contains(output, c.message) || !slices.Equal(b.puts, c.puts) {
				t.Errorf("exit status %d after uploading %q:\n%s", code, b.puts, output)
			}
			for _, key := range b.puts {
				if b.objects[key] != "data" {
					t.Errorf("%s holds %q", key, b.objects[key])
				}
			}
		})
	}
}

func TestHost(t *testing.T) {
	for endpoint, want := range map[string]string{
		"https://s3.example.test": "s3.example.test", "https://[2001:db8::1]:9000/": "[2001:db8::1]:9000",
		"http://s3.example.test": "", "https://": "", "https://:443": "", "https://a:port": "", "https://a/bucket": "", "https://a?b": "",
		"https://user:" + secretKey + "@a": "",
	} {
		if host, err := Host(endpoint); host != want || (err == nil) != (want != "") || strings.Contains(fmt.Sprint(err), secretKey) {
			t.Errorf("%s: got %q, %v", endpoint, host, err)
		}
	}
}
