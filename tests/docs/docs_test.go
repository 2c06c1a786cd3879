// Package docs checks that the manual holds together.
package docs

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	checkout = os.DirFS("../..")

	codeBlock    = regexp.MustCompile("(?ms)^ *```(\\w*)\n.*?^ *```$")
	link         = regexp.MustCompile(`\]\(([^)#]*)(?:#([^)]*))?\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchors = regexp.MustCompile(`[^\w -]`)
	testName     = regexp.MustCompile("`([Tt]est[A-Z]\\w+)`")
)

func read(t *testing.T, name string) string {
	t.Helper()
	content, err := fs.ReadFile(checkout, name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func pages(t *testing.T) []string {
	t.Helper()
	manual, _ := fs.Glob(checkout, "docs/*.md")
	reference, _ := fs.Glob(checkout, "docs/reference/*.md")
	if len(manual) == 0 || len(reference) == 0 {
		t.Fatal("the manual is missing")
	}
	return slices.Concat([]string{"README.md"}, manual, reference)
}

func anchors(text string) []string {
	var found []string
	for _, match := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(text, ""), -1) {
		found = append(found, strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return found
}

// Links to other sites are not followed: tests reach no network.
func TestEveryLinkResolves(t *testing.T) {
	for _, page := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(codeBlock.ReplaceAllString(read(t, page), ""), -1) {
			target, anchor := page, match[2]
			if strings.HasPrefix(match[1], "https://") {
				continue
			}
			if match[1] != "" {
				target = path.Join(path.Dir(page), match[1])
			}
			if _, err := fs.Stat(checkout, target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchors(read(t, target)), anchor) {
				t.Errorf("%s: %s has no section %q", page, target, anchor)
			}
		}
	}
}

// The lab's tests run each sh block of docs/ that starts in the first column, and the Makefile those of the README.
// A block with no language is a diagram or a message, and the reference is generated.
func TestNoExampleEscapesTheTests(t *testing.T) {
	elsewhere := map[string][]string{
		"README.md text":         {"output"},
		"docs/agent.md text":     {"TestPackage"},
		"docs/agent.md yaml":     {"TestCheck"},
		"docs/plugin.md text":    {"testStatus", "testDiff", "testBackup"},
		"docs/plugin.md yaml":    {"testDiffRights"},
		"docs/plugin.md console": {"the plugin's tests run it"},
	}
	for _, page := range pages(t) {
		for _, match := range codeBlock.FindAllStringSubmatch(read(t, page), -1) {
			if match[1] == "" || path.Dir(page) == "docs/reference" || strings.HasPrefix(match[0], "```sh\n") {
				continue
			}
			kind := page + " " + match[1]
			if len(elsewhere[kind]) == 0 {
				t.Errorf("no test is known to run this block of %s:\n%s", page, match[0])
				continue
			}
			elsewhere[kind] = elsewhere[kind][1:]
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	readme := read(t, "README.md")
	for _, page := range pages(t)[1:] {
		if !strings.Contains(readme, "]("+page+")") {
			t.Errorf("%s is not listed", page)
		}
	}
}

func TestTheTestsThatAreNamedExist(t *testing.T) {
	var source strings.Builder
	for _, root := range []string{"internal", "operators", "tests"} {
		err := fs.WalkDir(checkout, root, func(name string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(name, "_test.go") {
				source.WriteString(read(t, name))
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, page := range pages(t) {
		for _, match := range testName.FindAllStringSubmatch(read(t, page), -1) {
			if !strings.Contains(source.String(), "func "+match[1]+"(") {
				t.Errorf("%s names %s, which does not exist", page, match[1])
			}
		}
	}
}
