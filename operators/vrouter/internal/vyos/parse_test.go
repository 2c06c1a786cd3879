package vyos

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

func TestParseBlock(t *testing.T) {
	const system = "system {\n    host-name r1\n}\n"
	for name, c := range map[string]struct{ text, want string }{
		"clean":               {system, system},
		"BOM, CRLF and tabs":  {"\uFEFFsystem\t{\r\n\r\n\thost-name\tr1\r\n}", system},
		"saved with a footer": {"system {\n host-name \"r1\"\n}\n// Warning: Do not remove the following line.\n// vyos-config-version: \"bgp@5\"\n", system},
		"remarks":             {"# mine\nsystem { // here\n host-name r1 # there\n} // end\n", system},
		"single quotes":       {"description 'two  words'", "description \"two  words\"\n"},
		"shell text":          {"description \"$(id) `id`; $6$a\\\"", "description \"$(id) `id`; $6$a\\\"\n"},
		"URL and hash":        {"a https://x.test/y\nb #1", "a https://x.test/y\nb \"#1\"\n"},
		"non-ASCII":           {"description Zürich", "description \"Zürich\"\n"},
		"empty value":         {"password ''", "password \"\"\n"},
		"empty braces":        {"loopback lo { }", "loopback lo {\n}\n"},
		"comment":             {"/* don't\n   touch */\ndisable", "/* don't touch */\ndisable\n"},
		"list":                {"server a\nserver b\nserver b", "server a\nserver b\n"},
		"value set back":      {"name a\nname b\nname a", "name a\nname b\nname a\n"},
		"repeated blocks": {
			"a {\nb 1 {\nx 1\n}\n}\na {\nb 2 {\n}\nb 1 {\ny\n}\n}",
			"a {\n    b 1 {\n        x 1\n        y\n    }\n    b 2 {\n    }\n}\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			tree, err := ParseBlock(c.text)
			if diff := cmp.Diff(c.want, tree.String()); err != nil || diff != "" {
				t.Errorf("error %v, difference:\n%s", err, diff)
			}
		})
	}
}

func TestParseCommands(t *testing.T) {
	for text, want := range map[string]string{
		"\uFEFF\r\n# mine\r\n\tset  a\tb 'c'\r\n": "set a b c\n",
		`delete a "b c" # why`:                    "delete a 'b c'\n",
		"set a $(id)":                             "set a '$(id)'\n",
		"set a '`id`; $6$x\\'":                    "set a '`id`; $6$x\\'\n",
		"set a #1":                                "set a '#1'\n",
		"set a ''":                                "set a ''\n",
		"comment a b 'für uns'":                   "comment a b 'für uns'\n",
	} {
		commands, err := ParseCommands(text)
		if err != nil || commands.String() != want {
			t.Errorf("%q gave %q and %v, want %q", text, commands, err, want)
		}
	}
}

func TestParseChangeRefuses(t *testing.T) {
	longKeys := strings.Repeat("a "+strings.Repeat("k", 30000)+" {\n", 30) + strings.Repeat("x 1\nx 2\n", 20) + strings.Repeat("}\n", 30)
	for _, c := range []struct{ config, commands, want string }{
		{"", "", "both empty"},
		{"// footer\n", "# nothing\n", "both empty"},
		{"a {\n b 1\n", "", `config line 1: the { of "a" is never closed`},
		{"a\n}", "", "config line 2: this } closes nothing"},
		{"a { b c }", "", "config line 1: a line holds one node"},
		{"a {\nb c }", "", "config line 2: a line holds one node"},
		{"a\n{\n}", "", "config line 2: a { must follow a name"},
		{"a b c", "", "more than one value"},
		{"set a b", "", "belongs in commands"},
		{"a; b", "", "is not a node name"},
		{"\n/* a\nb", "", "config line 2: the comment is never closed"},
		{"/* a * b */\nc", "", "cannot hold *"},
		{"a \"it's\"", "", "a: VyOS cannot hold a quote"},
		{"a \"b\nc\"", "", "config line 1: a \" quote is not closed"},
		{"a //x", "", "starts with //"},
		{"a \"b c\" {\n}", "", "white space"},
		{strings.Repeat("a {\n", maxDepth+1), "", "nested deeper than the limit of 32"},
		{longKeys, "", "paths add up to more than the limit"},
		{"", "set a b\n\ncommit", `commands line 3: "commit" is not allowed`},
		{"", "sudo reboot", `"sudo" is not allowed`},
		{"", "delete", "needs a path"},
		{"", "comment a", "needs a path and a text"},
		{"", "comment a 'b*'", "cannot hold *"},
		{"", "set a it's", "cannot hold a quote"},
		{"", "set a 'it's'", "cannot hold a quote"},
		{"", "set 'a b' c", "white space"},
		{"", "set a b\x00", "control character"},
		{"", "set a \xff", "not valid UTF-8"},
		{"", "set a " + strings.Repeat("b", maxWordSize+1), "longer than the limit"},
		{"", strings.Repeat("set a b\n", MaxSize/8+1), "more than the limit of 1400 KiB"},
	} {
		if _, err := ParseChange(c.config, c.commands); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q and %.40q gave %v, want %q", c.config, c.commands, err, c.want)
		}
	}
}

var (
	names  = rapid.StringMatching(`[a-c][a-c0-9_-]?`)
	keys   = rapid.StringMatching(`[!#-&(-~é]{1,4}`).Filter(func(key string) bool { return checkKey(key) == nil })
	values = rapid.StringMatching(`[\t !#-&(-~é東]{0,8}`).Filter(func(value string) bool { return checkValue(value) == nil })
)

func drawTree(t *rapid.T, depth int) Tree {
	var tree Tree
	for range rapid.IntRange(0, 4).Draw(t, "nodes") {
		node := &Node{
			Words:   []string{names.Draw(t, "name")},
			Braces:  depth > 0 && rapid.Bool().Draw(t, "braces"),
			Comment: rapid.SampledFrom([]string{"", "", "it's / {odd}"}).Draw(t, "comment"),
		}
		second := values
		if node.Braces {
			second, node.Children = keys, drawTree(t, depth-1)
		}
		if rapid.Bool().Draw(t, "has a second word") {
			node.Words = append(node.Words, second.Draw(t, "second word"))
		}
		tree = append(tree, node)
	}
	return tree
}

var ignoreLines = cmp.Options{cmpopts.IgnoreFields(Node{}, "Line"), cmpopts.IgnoreFields(Command{}, "Line"), cmpopts.EquateEmpty()}

func TestPrintedTreeParsesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tree := drawTree(t, 3)
		lineEnd := rapid.SampledFrom([]string{"\n", "\r\n", " \n\n\t"}).Draw(t, "line end")
		parsed, err := ParseBlock(strings.ReplaceAll(tree.String(), "\n", lineEnd))
		if diff := cmp.Diff(tree.Folded(), parsed, ignoreLines); err != nil || diff != "" {
			t.Fatalf("error %v, difference:\n%s", err, diff)
		}
	})
}

func TestFoldingLosesNoPath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := drawTree(t, 3), drawTree(t, 3)
		var merged strings.Builder
		append(a, b...).Folded().walk(nil, func(path Command) bool {
			merged.WriteString(path.String() + " \n")
			return true
		})
		append(a, b...).walk(nil, func(path Command) bool {
			if !strings.Contains(merged.String(), path.String()+" ") {
				t.Fatalf("%s is not in:\n%s", path, &merged)
			}
			return true
		})
	})
}

func TestPrintedCommandsParseBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		commands := Commands(rapid.SliceOf(rapid.Custom(func(t *rapid.T) Command {
			words := append(rapid.SliceOfN(keys, 0, 4).Draw(t, "path"), values.Draw(t, "value"))
			return Command{Verb: rapid.SampledFrom([]Verb{Set, Delete}).Draw(t, "verb"), Words: words}
		})).Draw(t, "commands"))
		parsed, err := ParseCommands(commands.String())
		if diff := cmp.Diff(commands, parsed, ignoreLines, cmp.AllowUnexported(Command{})); err != nil || diff != "" {
			t.Fatalf("error %v, difference:\n%s", err, diff)
		}
	})
}

// fuzzParser checks that any text either names a line that it has, or prints as something that parses again.
func fuzzParser[T interface{ String() string }](f *testing.F, parse func(string) (T, error), seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := parse(text)
		if err != nil {
			syntax, ok := errors.AsType[*LineError](err)
			if !ok || syntax.Line < 1 || syntax.Line > strings.Count(CleanText(text), "\n")+1 {
				t.Fatalf("the error names no line of the text: %v", err)
			}
			return
		}
		if again, err := parse(parsed.String()); err != nil || again.String() != parsed.String() {
			t.Fatalf("%q parses to %q with error %v", parsed, again, err)
		}
	})
}

func FuzzParseBlock(f *testing.F) {
	fuzzParser(f, ParseBlock, "a b {\n /* c */\n d 'e f'\n}\na b {\n g\n}\n// h", "a {", "a 1\na 2\na 1 {}")
}

func FuzzParseCommands(f *testing.F) {
	fuzzParser(f, ParseCommands, "set a 'b c' # d\r\ndelete \"e\"\ncomment f g", "set a '")
}
