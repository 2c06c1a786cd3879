package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"
)

// documentStart matches the line that separates YAML documents.
var documentStart = regexp.MustCompile(`(?m)^---(\s|$)`)

// lineEnds makes every line end alike, and drops the byte order marks of files that were joined.
var lineEnds = strings.NewReplacer("\r\n\ufeff", "\n", "\n\ufeff", "\n", "\r\n", "\n", "\r", "\n")

// Object is one resource of the input.
type Object struct {
	unstructured.Unstructured
	// Source is the file, and the line on which the object's document starts.
	Source string
}

// document is JSON, with the line of the input on which it starts.
type document struct {
	line int
	json []byte
}

func decode(name string, data []byte) ([]Object, error) {
	documents, err := split(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var objects []Object
	for _, d := range documents {
		source := fmt.Sprintf("%s:%d", name, d.line)
		var value any
		// This reads numbers as the API server does: whole ones stay whole.
		if err = utiljson.Unmarshal(d.json, &value); err == nil && value != nil {
			objects, err = appendObjects(objects, source, value)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source, err)
		}
	}
	return objects, nil
}

func split(data []byte) ([]document, error) {
	// A byte order mark is dropped, and tells of UTF-16, which Windows PowerShell writes.
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(data) {
		return nil, errors.New("not text in UTF-8, or in UTF-16 with a byte order mark")
	}
	data = []byte(lineEnds.Replace(string(data)))
	if documents, ok := splitJSON(data); ok {
		return documents, nil
	}
	return splitYAML(data)
}

// splitJSON reads objects that follow one another, which YAML does not allow.
func splitJSON(data []byte) (documents []document, ok bool) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	for line, counted := 1, 0; ; {
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return documents, errors.Is(err, io.EOF)
		}
		start := int(decoder.InputOffset()) - len(value)
		line, counted = line+bytes.Count(data[counted:start], []byte("\n")), start
		documents = append(documents, document{line, value})
	}
}

func splitYAML(data []byte) ([]document, error) {
	var documents []document
	line, start := 1, 0
	for _, next := range append(documentStart.FindAllIndex(data, -1), []int{len(data)}) {
		text := data[start:next[0]]
		converted, err := yaml.YAMLToJSON(text)
		if err != nil {
			// Parsed again behind blank lines, the error has the line of the file.
			if _, placed := yaml.YAMLToJSON(append(bytes.Repeat([]byte("\n"), line-1), text...)); placed != nil {
				err = placed
			}
			return nil, err
		}
		documents = append(documents, document{line, converted})
		line, start = line+bytes.Count(text, []byte("\n")), next[0]
	}
	return documents, nil
}

// appendObjects adds an object, or the items of a list.
func appendObjects(objects []Object, source string, value any) ([]Object, error) {
	fields, _ := value.(map[string]any)
	object := Object{Unstructured: unstructured.Unstructured{Object: fields}, Source: source}
	if object.GetAPIVersion() == "" || object.GetKind() == "" {
		return nil, errors.New("not a Kubernetes object: it needs an apiVersion and a kind")
	}
	if !strings.HasSuffix(object.GetKind(), "List") || fields["items"] == nil {
		return append(objects, object), nil
	}
	items, ok := fields["items"].([]any)
	if !ok {
		return nil, errors.New("items: not a list")
	}
	for i, item := range items {
		// The items of a list of one kind need not repeat it.
		if fields, ok := item.(map[string]any); ok && fields["kind"] == nil && fields["apiVersion"] == nil {
			fields["apiVersion"], fields["kind"] = object.GetAPIVersion(), strings.TrimSuffix(object.GetKind(), "List")
		}
		var err error
		if objects, err = appendObjects(objects, source, item); err != nil {
			return nil, fmt.Errorf("items[%d]: %w", i, err)
		}
	}
	return objects, nil
}
