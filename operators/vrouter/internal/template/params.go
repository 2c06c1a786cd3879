package template

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"dario.cat/mergo"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// maxParamsDepth bounds the nesting of params.
const maxParamsDepth = 32

// Params is the data of a template. Its numbers are json.Numbers, so they print as typed and even 0 is true.
type Params map[string]any

// Override returns the params with a layer of JSON on top, and leaves the receiver as it is. Maps merge. Any other
// value that the layer holds wins, even false, 0, "", [] or null.
func (p Params) Override(layer []byte) (Params, error) {
	override, err := decode(layer)
	if err != nil {
		return nil, err
	}
	merged := cloneMap(p)
	if err := mergo.Merge(&merged, override, mergo.WithOverride, mergo.WithOverrideEmptySlice); err != nil {
		return nil, err
	}
	size, err := measure(merged)
	if err != nil || size.bytes > vyos.MaxSize {
		return nil, fmt.Errorf("the merged params are larger than the limit of %d KiB", vyos.MaxSize>>10)
	}
	return merged, nil
}

func decode(layer []byte) (map[string]any, error) {
	if len(layer) == 0 {
		return nil, nil
	}
	if len(layer) > vyos.MaxSize {
		return nil, fmt.Errorf("the params hold %d bytes, more than the limit of %d KiB", len(layer), vyos.MaxSize>>10)
	}
	decoder := json.NewDecoder(bytes.NewReader(layer))
	decoder.UseNumber()
	var params map[string]any
	if err := decoder.Decode(&params); err != nil {
		if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return nil, errors.New("the params must be a map")
		}
		return nil, err
	}
	if size, err := measure(params); err != nil || size.depth > maxParamsDepth {
		return nil, fmt.Errorf("the params are nested deeper than the limit of %d", maxParamsDepth)
	}
	trimLineBreaks(params)
	return params, nil
}

// trimLineBreaks drops the line break that a YAML block scalar leaves at the end of a string.
func trimLineBreaks(value any) any {
	switch value := value.(type) {
	case string:
		return strings.TrimRight(value, "\r\n")
	case []any:
		for i := range value {
			value[i] = trimLineBreaks(value[i])
		}
	case map[string]any:
		for key := range value {
			value[key] = trimLineBreaks(value[key])
		}
	}
	return value
}

// clone copies the maps and lists of a value.
func clone(value any) any {
	switch value := value.(type) {
	case map[string]any:
		return cloneMap(value)
	case []any:
		list := make([]any, len(value))
		for i := range value {
			list[i] = clone(value[i])
		}
		return list
	}
	return value
}

func cloneMap(source map[string]any) map[string]any {
	copied := make(map[string]any, len(source))
	for key, value := range source {
		copied[key] = clone(value)
	}
	return copied
}
