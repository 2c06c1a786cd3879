package template

import (
	"errors"
	"strings"
	"testing"
)

const sampleParams = `{"asn": 65001, "big": 4200000001, "zero": 0, "ratio": 1.5, "two": 2, "name": "r1", "off": false, "null": null,
	"key": "abc\n", "lines": "a\nb", "list": [1, 2, 3], "holes": ["a", null], "map": {"b": "2", "a": "1", "7": "seven"}}`

func render(t *testing.T, text string) (Output, error) {
	t.Helper()
	return renderWithin(t, text, NewBudget())
}

func renderWithin(t *testing.T, text string, budget *Budget) (Output, error) {
	t.Helper()
	params, err := Params{}.Override([]byte(sampleParams))
	if err != nil {
		t.Fatal(err)
	}
	parsed, err := Parse(text)
	if err != nil {
		return Output{}, err
	}
	return parsed.Execute(params, budget)
}

func TestOutput(t *testing.T) {
	for text, want := range map[string]string{
		"":                 "",
		"\uFEFFa\r\nb\r\n": "a\nb\n",

		`{{ .big }} {{ .ratio }} {{ .off }}`:                                          "4200000001 1.5 false",
		`{{ if .zero }}true{{ end }} {{ default 5 .zero }}`:                           "true 0",
		`{{ eq .asn 65001 }} {{ eq .asn "65001" }} {{ eq .asn 1 2 }} {{ ne .two 2 }}`: "true true false false",
		`{{ lt .two 10 }} {{ gt .big .asn }} {{ ge .ratio 1.5 }} {{ le .two 1 }}`:     "true true true false",
		`{{ printf "%d %04x %s %v %.2f" .big .two .asn .asn .ratio }}`:                "4200000001 0002 65001 65001 1.50",
		`{{ add .asn 1 }} {{ until .two }} {{ index .list .two }} {{ upper .asn }}`:   "65002 [0 1] 3 65001",
		`{{ has 2 .list }} {{ mustHas 9 .list }} {{ without .list 2 }}`:               "true false [1 3]",
		`{{ range .two }}{{ . }}{{ end }} {{ index .map 7 }} {{ toJson .list }}`:      "01 seven [1,2,3]",

		`{{ .missing | default "x" }}{{ default "y" .null }}{{ .missing.deeper | default "z" }}`: "xyz",
		`{{ if .missing }}a{{ else }}b{{ end }}{{ with .null }}c{{ end }}`:                       "b",
		`{{ hasKey . "null" }} {{ hasKey .missing "a" }} {{ eq .missing "a" }}`:                  "true false false",
		`{{ range .missing }}a{{ else }}none{{ end }}{{ if gt (int .missing) 0 }}b{{ end }}`:     "none",
		`{{ required "a name is needed" .name }} {{ required "unused" .off }}`:                   "r1 false",

		`[{{ .key }}] {{ .lines | raw }}{{ "\n" }}{{ .lines | raw | indent 1 }}`: "[abc] a\nb\n a\n b",
		`{{ keys .map }} {{ values .map }}`:                                      "[7 a b] [seven 1 2]",

		`{{ define "x" }}<{{ . }}>{{ end }}{{ range $i, $n := .list }}{{ if eq $i 2 }}{{ break }}{{ end }}{{ template "x" $n }}{{ end }}`: "<1><2>",
		`{{ $m := merge (dict "a" "0") .map }}{{ $m.a }}{{ $m.b }} {{ regexReplaceAll "r(.)" .name "s${1}" }}`:                            "02 s1",
	} {
		if got, err := render(t, text); err != nil || got.Text != want {
			t.Errorf("%s\ngave %q and %v, want %q", text, got.Text, err, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"a\n{{ .missing }}":                       "line 2: .missing is missing or null",
		`{{ .null }}`:                             "line 1: .null is missing or null",
		`{{ .map.c }}`:                            ".map.c is missing or null",
		`{{ index .map "c" }}`:                    `index .map "c" is missing or null`,
		`{{ .missing | quote }}`:                  ".missing is missing or null",
		`{{ printf "%v" .missing }}`:              ".missing is missing or null",
		`{{ $x := upper (lower $.null) }}`:        "$.null is missing or null",
		`{{ range .holes }}{{ . }}{{ end }}`:      ". is missing or null",
		`{{ .holes }}`:                            ".holes holds a missing or null value",
		`{{ join "," .holes }}`:                   "holds a missing or null value",
		`{{ .lines }}`:                            ".lines holds a line break",
		`{{ "YQpi" | b64dec }}`:                   "holds a line break",
		"\n\n{{ required \"set asn\" .missing }}": "line 3: required: set asn",
		`{{ printf "%d" .name }}`:                 "do not fit the format",
		`{{ printf "%p" .map }}`:                  "different address",
		`{{ lt .name 1 }}`:                        "cannot compare a string with a whole number",
		`{{ upper .list }}`:                       "upper: argument 1: want a string, got a list",
		`{{ index .list 3 }}`:                     "position 3 is outside a list of 3",
		`{{ range .name }}{{ end }}`:              ".name is not a list",
		`{{ .name.x }}`:                           "line 1: .name.x: can't evaluate field x",
		`{{ div 1 .zero }}`:                       "divide by zero",
		"\n{{ if }}":                              "line 2: missing value for if",
		`{{ _print 0 1 }}`:                        `function "_print" not defined`,
	} {
		if _, err := render(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngave %v, want %q", text, err, want)
		}
	}
}

func TestImpureFunctionsAreRefused(t *testing.T) {
	for name := range strings.FieldsSeq(`env expandenv getHostByName now ago date dateInZone mustDateModify must_date_modify
		toDate mustToDate durationRound unixEpoch randInt randAlpha randBytes shuffle uuidv4 bcrypt htpasswd encryptAES
		genCA genPrivateKey genSelfSignedCert derivePassword`) {
		if _, err := Parse("{{ " + name + " }}"); err == nil || !strings.Contains(err.Error(), "not defined") {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestRunawaysAreStopped(t *testing.T) {
	for name, text := range map[string]string{
		"output":        "{{ range 9999999999 }}" + strings.Repeat("set a b\n", 99) + "{{ end }}",
		"recursion":     `{{ define "a" }}{{ template "a" }}{{ end }}{{ template "a" }}`,
		"doubling text": `{{ $s := "x" }}{{ range 99 }}{{ $s = print $s $s }}{{ end }}`,
		"holds itself":  `{{ $d := dict }}{{ $_ := set $d "d" $d }}{{ toJson $d }}`,
		"prints itself": `{{ $d := dict }}{{ set $d "d" $d }}`,
		"repeat":        `{{ repeat 99999999999 "x" }}`,
		"until":         `{{ until 99999999999 }}`,
		"wrapping step": `{{ untilStep 9223372036854775800 9223372036854775807 5 }}`,
		"seq":           `{{ seq 99999999999 }}`,
		"indent":        `{{ indent 99999999999 "x" }}`,
		"replace":       `{{ $s := repeat 99999 "x" }}{{ replace "" $s $s }}`,
		"join":          `{{ join (repeat 99999 "x") (until 99999) }}`,
		"padding":       `{{ printf "%999999v" (until 9999) }}`,
		"uniq":          `{{ uniq (until 99999) }}`,
		"regex":         `{{ regexMatch "(a?){1000}b" (repeat 999999 "a") }}`,
		"nesting":       strings.Repeat("{{ if 1 }}", 300) + strings.Repeat("{{ end }}", 300),
		"variables":     strings.Repeat("{{ $a := 1 }}", maxVariables+1),
		"size":          strings.Repeat("x", 2<<20),
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := render(t, text); err == nil || !strings.Contains(err.Error(), "limit") {
				t.Errorf("got %v", err)
			}
		})
	}
}

// A small budget shows as well as the real one that every turn of a loop pays.
func TestLoopsPay(t *testing.T) {
	for name, text := range map[string]string{
		"silent loop":    `{{ range 9999999999 }}{{ end }}`,
		"loop of calls":  `{{ range 9999999999 }}{{ $x := add 1 2 }}{{ end }}`,
		"doubling list":  `{{ $l := list }}{{ range 99 }}{{ $l = list $l $l }}{{ end }}`,
		"regex in loop":  `{{ range 9999999999 }}{{ $x := regexMatch "a+b" "aaa" }}{{ end }}`,
		"semver in loop": `{{ range 9999999999 }}{{ $x := semverCompare ">1" "1.2.3" }}{{ end }}`,
		"search in loop": `{{ $l := until 999 }}{{ range 9999999999 }}{{ $x := has -1 $l }}{{ end }}`,
	} {
		if _, err := renderWithin(t, text, &Budget{work: workLimit / 100, output: maxOutput}); !errors.Is(err, ErrTooMuchWork) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestLargeConfigIsOrdinary(t *testing.T) {
	got, err := render(t, `{{ range $i := until 20000 -}}
set policy prefix-list {{ $.name | upper }} rule {{ add1 $i }} prefix {{ printf "10.%d.%d.0/24" (div $i 256) (mod $i 256) }}
{{ end }}`)
	if lines := strings.Count(got.Text, "\n"); err != nil || lines != 20000 {
		t.Errorf("got %d lines and %v", lines, err)
	}
}

func TestSourceLines(t *testing.T) {
	got, err := render(t, "one\n{{ range .two -}}\nthree {{ . }}\n{{ end }}{{/* a\nb */}}\n  {{ .lines | raw }}\nseven")
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]int{"one": 1, "three 0": 3, "three 1": 3, "": 5, "  a": 6, "b": 6, "seven": 7}
	for i, line := range strings.Split(got.Text, "\n") {
		if source := got.SourceLine(i + 1); source != want[line] {
			t.Errorf("%q is from line %d, want %d", line, source, want[line])
		}
	}
}

func TestPlaceholdersAreHandedOn(t *testing.T) {
	const placeholder = "<secret:bgp/r1>"
	for text, want := range map[string]string{
		`{{ $s }} {{ quote $s }} {{ $s | squote }}`:                          `@ "@" '@'`,
		`{{ printf "%s:%v:%q:%03d" $s $s $s .two }}`:                         `@:@:"@":002`,
		`{{ .missing | default $s }} {{ ternary $s "no" true }}`:             "@ @",
		`{{ $d := dict "k" $s }}{{ get $d "k" }} {{ len $d }} {{ $d.k }}`:    "@ 1 @",
		`{{ list "a" $s | join "," }} {{ upper .name }} {{ len .name }}`:     "a,@ R1 2",
		`<keep> {{ .missing | default "<keep>" }} {{ print "<keepalive>" }}`: "<keep> <keep> <keepalive>",
	} {
		got, err := render(t, `{{ $s := secret "bgp" .name }}`+text)
		if want = strings.ReplaceAll(want, "@", placeholder); err != nil || got.Text != want || len(got.Secrets) != 1 {
			t.Errorf("%s\ngave %+v and %v, want %q", text, got, err, want)
		}
	}
}

func TestNothingComputesOnAPlaceholder(t *testing.T) {
	for _, expression := range []string{
		`b64enc $s`, `$s | quote | upper`, `sha256sum $s`, `trunc 3 $s`, `eq $s "a"`, `len $s`, `index $s 0`, `replace "a" "b" $s`,
		`printf "%.4s" $s`, `printf "%x" $s`, `printf "%30s" $s`, `printf "%x" (list $s)`, `toJson (dict "a" $s)`, `mustToJson $s`,
		`has "a" (list $s)`, `sortAlpha (list $s)`, `get .map $s`, `dict $s 1`, `dig $s "" .map`, `set .map $s 1`,
	} {
		if _, err := render(t, "{{ $s := secret \"bgp\" \"key\" }}\n{{ if "+expression+" }}{{ end }}"); err == nil ||
			!strings.HasPrefix(err.Error(), "line 2: ") || !strings.Contains(err.Error(), errComputesOnSecret.Error()) {
			t.Errorf("%s gave %v", expression, err)
		}
	}
}
