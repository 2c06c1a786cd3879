package template

import (
	"math"
	"reflect"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"
)

// estimate bounds the work of a call beyond reading its arguments, which cost read. Most functions build no more
// than they read. These can build far more, or take far longer, and must be refused before they start.
func estimate(name string, args []any, read float64) float64 {
	a := arguments(args)
	switch name {
	case "repeat":
		return a.number(0) * a.length(1)
	case "indent", "nindent":
		return a.number(0) * float64(strings.Count(a.text(1), "\n")+1)
	case "replace":
		return float64(strings.Count(a.text(2), a.text(0))) * a.length(1)
	case "wrapWith":
		return a.length(1) * a.length(2)
	case "join", "trimAll", "trimall":
		return a.length(0) * a.length(1)
	case "until":
		return math.Abs(a.number(0)) * itemCost
	case "untilStep":
		return sequence(a.number(0), a.number(1), a.number(2))
	case "seq":
		return a.seq() * callCost / itemCost
	case "uniq":
		return a.length(0) * read
	case "without", "pluck", "eq":
		return float64(len(args)) * read
	case "printf":
		return formatted(a.text(0), read)
	case "regexMatch", "regexFind":
		return matching(a.text(0), a.length(1))
	case "regexFindAll", "regexSplit", "regexReplaceAll", "regexReplaceAllLiteral":
		// Each match may have to look at all of the text that is left.
		return matching(a.text(0), a.length(1))*(1+a.length(1)/callCost) + (a.length(1)+1)*a.length(2)
	case "split", "splitn", "splitList", "fromJson", "toPrettyJson", "semver", "semverCompare", "urlParse":
		return read * callCost
	case "addf", "subf", "mulf", "divf":
		return float64(len(args)*len(args)) * callCost
	case "keys", "values", "sortAlpha", "toJson", "toRawJson", "merge", "mergeOverwrite", "deepCopy", "omit",
		"html", "js", "urlquery", "quote", "camelcase", "kebabcase", "snakecase", "swapcase", "nospace":
		return read * 8
	}
	return 0
}

// arguments reads a call's arguments leniently: one of the wrong kind fails the call anyway.
type arguments []any

func (a arguments) at(i int) any {
	if i < len(a) {
		return a[i]
	}
	return nil
}

func (a arguments) number(i int) float64 {
	n, _ := toNumber(a.at(i))
	return n.float
}

func (a arguments) text(i int) string {
	if text, err := convert(a.at(i), reflect.TypeFor[string]()); err == nil {
		return text.String()
	}
	return ""
}

// length is the bytes of a string or the items of a list.
func (a arguments) length(i int) float64 {
	if v := reflect.ValueOf(a.at(i)); v.Kind() == reflect.Slice {
		return float64(v.Len())
	}
	return float64(len(a.text(i)))
}

// seq takes END, START END or START STEP END.
func (a arguments) seq() float64 {
	switch len(a) {
	case 1:
		return sequence(1, a.number(0), 1)
	case 2:
		return sequence(a.number(0), a.number(1), 1)
	default:
		return sequence(a.number(0), a.number(2), a.number(1))
	}
}

// sequence prices a list of numbers. One that comes near the end of an int could wrap around and never stop.
func sequence(start, end, step float64) float64 {
	if max(math.Abs(start), math.Abs(end), math.Abs(step)) > 1<<53 {
		return math.Inf(1)
	}
	return math.Abs(end-start) / max(math.Abs(step), 1) * itemCost
}

var (
	formatVerb  = regexp.MustCompile(`%[^a-zA-Z%]*`)
	formatWidth = regexp.MustCompile(`\d+|\*`)
)

// formatted prices a printf. Any verb may print any argument, and pads each item of a list to its width.
func formatted(format string, read float64) float64 {
	const widestStar = 1e6
	cost := float64(len(format) * itemCost)
	for _, verb := range formatVerb.FindAllString(format, -1) {
		cost += read
		for _, digits := range formatWidth.FindAllString(verb, -1) {
			width, err := strconv.ParseFloat(digits, 64)
			if err != nil {
				width = widestStar
			}
			cost += width * read / itemCost
		}
	}
	return cost
}

// matching prices compiling a regular expression and running it once over a text.
func matching(pattern string, textLength float64) float64 {
	const longestPattern = 4 << 10
	if len(pattern) > longestPattern {
		return math.Inf(1)
	}
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return 0
	}
	return float64(len(pattern))*stepCost + programSize(parsed)*(stepCost+4*textLength)
}

func programSize(expression *syntax.Regexp) float64 {
	size := float64(1 + len(expression.Rune))
	for _, part := range expression.Sub {
		size += programSize(part)
	}
	return size * float64(max(expression.Min, expression.Max, 1))
}
