package template

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/Masterminds/sprig/v3"
)

// fromSprig lists the sprig functions whose result depends on their arguments alone. It leaves out those that read
// the environment, the network, the clock or a random source, and those that generate keys.
const fromSprig = `
	abbrev abbrevboth camelcase cat contains hasPrefix hasSuffix hello indent initials kebabcase lower nindent nospace
	plural quote repeat replace snakecase squote substr swapcase title trim trimAll trimall trimPrefix trimSuffix trunc
	untitle upper wrap wrapWith split splitList splitn join sortAlpha toString toStrings duration
	regexMatch regexFind regexFindAll regexReplaceAll regexReplaceAllLiteral regexSplit regexQuoteMeta
	atoi int int64 float64 toDecimal seq until untilStep
	add add1 sub div mod mul max min biggest addf add1f subf divf mulf maxf minf ceil floor round
	default empty coalesce all any ternary fail typeOf typeIs typeIsLike kindOf kindIs deepEqual
	fromJson toJson toPrettyJson toRawJson b64enc b64dec b32enc b32dec sha1sum sha256sum sha512sum adler32sum decryptAES
	list tuple append prepend first rest last initial reverse uniq compact slice concat chunk
	dict get set unset hasKey pluck pick omit dig
	base dir clean ext isAbs osBase osDir osClean osExt osIsAbs urlParse urlJoin semver semverCompare`

// functions is every function that a template may call, beside the built-in and, or, not and call.
var functions = sync.OnceValue(func() template.FuncMap {
	library := sprig.TxtFuncMap()
	allowed := template.FuncMap{
		"raw": func(value any) any { return value }, "required": required, "len": length, secretFunction: secret,
		"keys": sortedKeys, "values": sortedValues, "deepCopy": clone, "index": index,
		"merge": mergeCopies(library["merge"]), "mergeOverwrite": mergeCopies(library["mergeOverwrite"]),
		"eq": eq, "ne": ne, "lt": lt, "le": le, "gt": gt, "ge": ge, "has": has, "without": without, "printf": printf,
		// Built-in functions that build text are listed so that they pay for it.
		"print": fmt.Sprint, "println": fmt.Sprintln,
		"html": template.HTMLEscaper, "js": template.JSEscaper, "urlquery": template.URLQueryEscaper,
	}
	for name := range strings.FieldsSeq(fromSprig) {
		allowed[name] = library[name]
	}
	for name, function := range library {
		plain := plainName(name)
		if plain == name || allowed[plain] == nil {
			continue
		}
		allowed[name] = function
		if !slices.Contains(strings.Fields(fromSprig), plain) {
			allowed[name] = allowed[plain]
		}
	}
	return allowed
})

// plainName gives append for mustAppend, the variant that reports an error where the plain one may hide it.
func plainName(name string) string {
	if rest, ok := strings.CutPrefix(name, "must"); ok {
		return strings.ToLower(rest[:1]) + strings.TrimPrefix(rest[1:], "_")
	}
	return name
}

// takesMissing is true for the functions that test for a missing value, replace it or hand it on.
func takesMissing(name string) bool {
	switch plainName(name) {
	case "and", "or", "not", "eq", "ne", "has", "deepEqual", "kindIs", "kindOf", "typeIs", "typeIsLike", "typeOf",
		"list", "tuple", "dict", "keys", "values", "pluck", "pick", "omit", "merge", "mergeOverwrite", "deepCopy":
		return true
	}
	return name != "first" && name != "last" && onlySelects(name)
}

// onlySelects is true for the functions that pick among their arguments without reading the insides of any.
func onlySelects(name string) bool {
	switch plainName(name) {
	case "default", "empty", "coalesce", "all", "any", "ternary", "required", "raw",
		"hasKey", "get", "dig", "index", "set", "unset", "first", "last":
		return true
	}
	return false
}

// joinsText is true for the functions that would print a null inside a list as <nil>, or drop it.
func joinsText(name string) bool {
	switch name {
	case "join", "cat", "quote", "squote", "toString", "toStrings", "sortAlpha", "print", "printf", "println":
		return true
	}
	return false
}

func required(message string, value any) (any, error) {
	if value == nil || value == "" {
		return nil, errors.New(message)
	}
	return value, nil
}

func sortedKeys(dicts ...map[string]any) []string {
	keys := []string{}
	for _, dict := range dicts {
		keys = slices.AppendSeq(keys, maps.Keys(dict))
	}
	slices.Sort(keys)
	return keys
}

// sortedValues lists a map's values in the order of their keys.
func sortedValues(dict map[string]any) []any {
	values := []any{}
	for _, key := range sortedKeys(dict) {
		values = append(values, dict[key])
	}
	return values
}

// mergeCopies hands a merge copies of its sources. One that shares a map with the destination would never end.
func mergeCopies(merge any) any {
	return func(destination map[string]any, sources ...map[string]any) (any, error) {
		if destination == nil {
			destination = map[string]any{}
		}
		args := []any{destination}
		for _, source := range sources {
			args = append(args, cloneMap(source))
		}
		return invoke(merge, args)
	}
}

// index is the built-in one, but takes a number from params as a position or key, and a missing map as an empty one.
func index(value any, keys ...any) (any, error) {
	for _, key := range keys {
		switch container := reflect.ValueOf(value); container.Kind() {
		case reflect.Invalid:
			return nil, nil
		case reflect.Map:
			name, err := convert(key, reflect.TypeFor[string]())
			if err != nil {
				return nil, err
			}
			value = nil
			if entry := container.MapIndex(name); entry.IsValid() {
				value = entry.Interface()
			}
		case reflect.Slice, reflect.String:
			position, err := convert(key, reflect.TypeFor[int]())
			if err != nil {
				return nil, err
			}
			if position.Int() < 0 || position.Int() >= int64(container.Len()) {
				return nil, fmt.Errorf("position %d is outside a list of %d", position.Int(), container.Len())
			}
			value = container.Index(int(position.Int())).Interface()
		default:
			return nil, fmt.Errorf("cannot index %s", kindName(value))
		}
	}
	return value, nil
}

// length is the built-in len, which no guard would get to see.
func length(value any) (int, error) {
	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.String, reflect.Slice, reflect.Map:
		return v.Len(), nil
	default:
		return 0, fmt.Errorf("%s has no length", kindName(value))
	}
}
