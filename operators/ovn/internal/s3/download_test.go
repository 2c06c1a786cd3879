package s3

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
)

func TestDownload(t *testing.T) {
	b := &bucket{objects: map[string]string{}}
	for _, key := range []string{
		"a b/nb-20260901T020000Z", "a b/sb-20260901T020000Z", "a b/nb-20260902T020000Z", "a b/sb-20260902T020000Z", "a b/nb-20260903T020000Z",
		"a b/nb-20260904T020000Z-safety", "a b/deeper/nb-20260905T020000Z", "a bc/nb-20260906T020000Z", "nb-20260907T020000Z",
	} {
		b.objects["/ovn/"+key+".backup"] = filepath.Base(key) + ".backup"
	}
	for _, c := range []struct{ argument, files, complaint string }{
		{argument: "--databases=nb", files: "nb-20260903T020000Z"},
		{argument: "--databases=nb sb", files: "nb-20260902T020000Z sb-20260902T020000Z"},
		{argument: "--snapshot=20260901T020000Z", files: "nb-20260901T020000Z"},
		{argument: "--prefix=", files: "nb-20260907T020000Z"},
		{argument: "--prefix=a", complaint: `bucket ovn has no snapshot of nb under the prefix "a"`},
		{argument: "--snapshot=20200101T000000Z", complaint: "downloading a b/nb-20200101T000000Z.backup from bucket ovn: The specified key does not exist"},
	} {
		dir := t.TempDir()
		code, output := b.run(t, "download-snapshot", nil, "--snapshots="+dir, c.argument)
		entries, err := os.ReadDir(dir)
		testenv.Must(t, err)
		var files []string
		for _, entry := range entries {
			if content, err := os.ReadFile(filepath.Join(dir, entry.Name())); err != nil || string(content) != entry.Name() {
				t.Errorf("%s holds %q: %v", entry.Name(), content, err)
			}
			files = append(files, strings.TrimSuffix(entry.Name(), ".backup"))
		}
		if strings.Join(files, " ") != c.files || (code == 0) != (c.complaint == "") || !strings.Contains(output, c.complaint) {
			t.Errorf("%s: exit status %d, with %q:\n%s", c.argument, code, files, output)
		}
	}
}
