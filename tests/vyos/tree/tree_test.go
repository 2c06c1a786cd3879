package tree_test

import (
	"errors"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/switchyard-operators/switchyard/tests/vyos/schema"
	"github.com/switchyard-operators/switchyard/tests/vyos/tree"
)

// TestMain fixes the seed; -rapid.seed picks another.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// configs draws configurations with every kind of node, and with any value that my_set lets in.
func configs() *rapid.Generator[*tree.Node] {
	shapes := rapid.SampledFrom([]string{
		"interfaces ethernet KEY", "interfaces ethernet KEY address VALUE", "interfaces ethernet KEY disable",
		"interfaces ethernet KEY vif KEY description VALUE", "service ssh", "system host-name VALUE", "system name-server VALUE",
	})
	keys := rapid.StringMatching(`[a ]?[019]{0,2}b?`)
	values := rapid.StringMatching(`[a1 \t\\/*{};#$東-]{0,5}`)
	return rapid.Custom(func(t *rapid.T) *tree.Node {
		config := &tree.Node{}
		for _, shape := range rapid.SliceOfN(shapes, 0, 12).Draw(t, "shapes") {
			path := strings.Fields(shape)
			for i, word := range path {
				switch word {
				case "KEY":
					path[i] = keys.Draw(t, "key")
				case "VALUE":
					path[i] = values.Draw(t, "value")
				}
			}
			config.Set(path...)
		}
		for path, node := range config.All() {
			if kind := schema.At(path...).Kind(); kind != schema.Tag && kind != schema.Value {
				node.Comment = rapid.SampledFrom([]string{"", "", "", "a { b", " // c "}).Draw(t, "comment")
			}
		}
		return config
	})
}

func requireParsesTo(t *rapid.T, text string, want *tree.Node) {
	got, err := tree.Parse(text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	if !got.Equal(want) {
		t.Fatalf("read back differs (-want +got):\n%s", cmp.Diff(want.Show(), got.Show()))
	}
}

func TestWhatIsShownParsesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config := configs().Draw(t, "config")
		requireParsesTo(t, config.Show(), config)
	})
}

func TestWhatIsSavedParsesBackButForBareValuesThatStartWithTwoSlashes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config := configs().Draw(t, "config")
		want := &tree.Node{}
		for path, node := range config.All() {
			if strings.HasPrefix(node.Word, "//") && !strings.ContainsAny(node.Word, " \t*{};") {
				path[len(path)-1] = ""
			}
			want.Set(path...).Comment = node.Comment
		}
		requireParsesTo(t, config.Saved(), want)
	})
}

func TestADiffLeadsFromOneConfigToTheOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from, to := configs().Draw(t, "from"), configs().Draw(t, "to")
		diff := tree.Compare(from, to)
		if diff.Empty() != from.Equal(to) {
			t.Fatalf("equal is %t, yet the diff is %q", from.Equal(to), diff.Commands())
		}
		diff.Apply(from)
		if !from.Equal(to) {
			t.Fatalf("after\n%s(-want +got):\n%s", diff.Commands(), cmp.Diff(to.Show(), from.Show()))
		}
	})
}

func TestAnyTextParsesOrNamesOneOfItsLines(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"system", "host-name", "x", " ", "\n", "\r", "{", "}", `"`, `\`, "/*", "*/", "//", "#"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		_, err := tree.Parse(text)
		var syntax *tree.SyntaxError
		if err != nil && (!errors.As(err, &syntax) || syntax.Line < 1 || syntax.Line > 1+strings.Count(text, "\n")) {
			t.Fatalf("%q: %v", text, err)
		}
	})
}
