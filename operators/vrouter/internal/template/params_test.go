package template

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func drawMap(t *rapid.T, depth int) map[string]any {
	params := map[string]any{}
	for _, key := range rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c"}), 0, 3).Draw(t, "keys") {
		if depth > 0 && rapid.Bool().Draw(t, "nests") {
			params[key] = drawMap(t, depth-1)
			continue
		}
		params[key] = rapid.SampledFrom([]any{
			nil, true, false, "", "x", json.Number("0"), json.Number("4200000001"), []any{}, []any{"y"}, []any{"z", false},
		}).Draw(t, "value")
	}
	return params
}

// overridden is the rule in its plainest form: maps merge, and anything else that is present wins.
func overridden(base, layer map[string]any) map[string]any {
	merged := cloneMap(base)
	for key, value := range layer {
		below, belowIsMap := base[key].(map[string]any)
		if above, isMap := value.(map[string]any); isMap && belowIsMap {
			value = overridden(below, above)
		}
		merged[key] = value
	}
	return merged
}

func TestOverrideGoesByPresence(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base, layer := drawMap(t, 2), drawMap(t, 2)
		before := cloneMap(base)
		encoded, _ := json.Marshal(layer)
		got, err := Params(base).Override(encoded)
		if diff := cmp.Diff(overridden(before, layer), map[string]any(got)); err != nil || diff != "" {
			t.Fatalf("error %v, difference:\n%s", err, diff)
		}
		if diff := cmp.Diff(before, base); diff != "" {
			t.Fatalf("the base changed:\n%s", diff)
		}
	})
}

func TestOverrideRefuses(t *testing.T) {
	for layer, want := range map[string]string{
		`[1]`: "must be a map",
		strings.Repeat(`{"a":`, 40) + "1" + strings.Repeat("}", 40): "nested deeper than the limit of 32",
		`{"a":"` + strings.Repeat("x", 2<<20) + `"}`:                "more than the limit of 1400 KiB",
	} {
		if _, err := (Params{}).Override([]byte(layer)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s gave %v, want %q", layer, err, want)
		}
	}
}
