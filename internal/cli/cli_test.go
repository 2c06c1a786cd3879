package cli_test

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"sigs.k8s.io/yaml"

	"github.com/switchyard-operators/switchyard/internal/cli"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
)

const site = "testdata/site.yaml"

type result struct {
	out, err string
	exit     int
}

func run(stdin string, args ...string) result {
	var out, err strings.Builder
	exit := cli.Run(args, strings.NewReader(stdin), &out, &err)
	return result{out.String(), err.String(), exit}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	testenv.Must(t, err)
	return string(text)
}

func TestGoldens(t *testing.T) {
	for _, format := range []string{"yaml", "json"} {
		got := run("", "render", "-f", site, "-o", format)
		if got.exit != 0 || got.err != "" {
			t.Fatalf("%+v", got)
		}
		testenv.Golden(t, "configs."+format, []byte(got.out))
	}
}

func TestEveryFormOfInputGivesTheSame(t *testing.T) {
	text, folder := readFile(t, site), t.TempDir()
	documents := strings.Split(text, "---\n")
	var objects, files []string
	testenv.Must(t, os.Mkdir(filepath.Join(folder, "below"), 0o755))
	testenv.Must(t, os.WriteFile(filepath.Join(folder, "README.md"), []byte("not: [yaml"), 0o644))
	for i, document := range documents {
		object, err := yaml.YAMLToJSON([]byte(document))
		testenv.Must(t, err)
		file := filepath.Join(folder, "below", string(rune('z'-i))+[]string{".json", ".yml", ".YAML"}[i%3])
		testenv.Must(t, os.WriteFile(file, object, 0o644))
		objects, files = append(objects, string(object)), append(files, file)
	}
	wide, err := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+text)))
	testenv.Must(t, err)

	want := result{out: readFile(t, "testdata/configs.yaml")}
	for name, got := range map[string]result{
		"standard input":   run(text, "render", "-f", "-"),
		"CRLF and a BOM":   run("\ufeff"+strings.ReplaceAll(text, "\n", "\r\n"), "render", "-f", "-"),
		"CR":               run(strings.ReplaceAll(text, "\n", "\r"), "render", "-f", "-"),
		"joined files":     run(strings.ReplaceAll(text, "---", "\ufeff---"), "render", "-f", "-"),
		"UTF-16":           run(string(wide), "render", "-f", "-"),
		"empty documents":  run("\n---\n# nothing\n--- # here\n"+text+"---", "render", "-f", "-"),
		"a stream of JSON": run(strings.Join(objects, "\n\t"), "render", "-f", "-"),
		"a List":           run(`{"apiVersion": "v1", "kind": "List", "items": [`+strings.Join(objects, ",")+"]}", "render", "-f", "-"),
		"a folder":         run("", "render", "-f", filepath.Join(folder, "below")),
		"folders":          run("", "render", "-R", "-f", folder),
		"a shell's glob":   run("", append([]string{"render", "-f"}, files...)...),
		"a file twice":     run("", "render", "-f", site, "-f", site),
	} {
		if got != want {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestBadInput(t *testing.T) {
	text := readFile(t, site)
	edited := func(from, to string) result { return run(strings.Replace(text, from, to, 1), "render", "-f", "-") }
	for want, got := range map[string]result{
		"name the input with -f":                     run("", "render"),
		"open nowhere.yaml":                          run("", "render", "-f", "nowhere.yaml"),
		"the input holds no objects":                 run("# nothing\n", "render", "-f", "-"),
		"must be yaml or json":                       run("", "render", "-f", site, "-o", "xml"),
		`unknown command "paint"`:                    run("", "paint"),
		"standard input: not text in UTF-8":          run("a: \xe9", "render", "-f", "-"),
		"larger than the limit of 64 MiB":            run(strings.Repeat(" ", 64<<20+1), "render", "-f", "-"),
		"standard input: yaml: line 4:":              run("a: b\n---\nc: d\ne: f: g\n", "render", "-f", "-"),
		"standard input:1: items[0]: not a Kub":      run("{apiVersion: v1, kind: List, items: [7]}", "render", "-f", "-"),
		`unknown field "spec.paramRefs"`:             edited("paramsRefs", "paramRefs"),
		`spec.mode: Unsupported value: "Blend"`:      edited("save: false", "mode: Blend"),
		"must be a duration of at least 1s":          edited("90s", "1ms"),
		"waitInterval must be greater than zero":     edited("WaitForApplied", "FixedInterval"),
		`metadata.name: Invalid value: "Edge"`:       edited("name: edge", "name: Edge"),
		`"edge": VRouterParams "site" not found`:     edited("name: site", "name: site, namespace: other"),
		"with another spec":                          run(strings.Replace(text, "65001", "65009", 1), "render", "-f", site, "-f", "-"),
		`target "west": template "base": spec.comma`: edited("asn: 4200000001", "asn: null"),
	} {
		if got.exit != 1 || got.out != "" || !strings.Contains(got.err, want) {
			t.Errorf("want an error with %q, got %+v", want, got)
		}
	}
}

func TestWarnings(t *testing.T) {
	text := readFile(t, site)
	for want, input := range map[string]string{
		"the input holds no VRouterBinding": "{apiVersion: v1, kind: ConfigMap}",
		"there is no kind VRouterBindng":    strings.Replace(text, "VRouterBinding", "VRouterBindng", 1),
		"start from the factory defaults":   regexp.MustCompile(`(?s)  config: .*?(  commands:)`).ReplaceAllString(text, "$1"),
	} {
		if got := run(input, "render", "-f", "-"); got.exit != 0 || !strings.Contains(got.err, want) {
			t.Errorf("want a warning with %q, got %+v", want, got)
		}
	}
}

func TestNamespaceFlag(t *testing.T) {
	want := strings.ReplaceAll(readFile(t, "testdata/configs.yaml"), "namespace: default", "namespace: lab")
	if got := run("", "render", "-n", "lab", "-f", site); got.out != want {
		t.Errorf("%+v", got)
	}
}

func TestExampleInTheManual(t *testing.T) {
	t.Chdir("../..")
	example := regexp.MustCompile("(?s)```console\n\\$ bin/kubectl-switchyard ([^\n]*)\n(.*?)```").FindStringSubmatch(readFile(t, "docs/plugin.md"))
	if example == nil {
		t.Fatal("the page has no example")
	}
	if got := run("", strings.Fields(example[1])...); got != (result{out: example[2]}) {
		t.Errorf("the example gives %+v", got)
	}
}
