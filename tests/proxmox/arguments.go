package proxmox

import (
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"strconv"
	"unicode/utf8"
)

// arguments are a request's parameters, in JSON. Those of a query are strings.
type arguments map[string]json.RawMessage

func argumentsOf(request *http.Request, body []byte) (arguments, error) {
	args := arguments{}
	if len(body) == 0 {
		for name, values := range request.URL.Query() {
			args[name], _ = json.Marshal(values[0]) // a string always encodes
		}
		return args, nil
	}
	kind, _, _ := mime.ParseMediaType(request.Header.Get("Content-Type")) // a bad one is not JSON's
	if request.Method != http.MethodPost || kind != "application/json" || json.Unmarshal(body, &args) != nil {
		return nil, errors.New("the only body that is modelled is a JSON object in a POST")
	}
	return args, nil
}

// scalar is a value as Perl sees it, to which numbers and strings are the same.
func scalar(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

// rule says what is wrong with a value, which is nil if it was not given.
type rule func(value json.RawMessage) (problem string)

// schema has all the parameters that a call takes.
type schema map[string]rule

func (s schema) check(args arguments) (problems map[string]string) {
	problems = map[string]string{}
	for name := range args {
		if s[name] == nil {
			problems[name] = "property is not defined in schema and the schema does not allow additional properties"
		}
	}
	for name, rule := range s {
		if problem := rule(args[name]); problem != "" {
			problems[name] = problem
		}
	}
	return problems
}

func required(then rule) rule {
	return func(value json.RawMessage) string {
		if value == nil {
			return "property is missing and it is not optional"
		}
		return then(value)
	}
}

func integer(value json.RawMessage) string {
	if _, err := strconv.Atoi(scalar(value)); err != nil {
		return fmt.Sprintf("type check ('integer') failed - got '%s'", scalar(value))
	}
	return ""
}

func array(value json.RawMessage) string {
	var words []string
	if json.Unmarshal(value, &words) != nil || len(words) == 0 {
		return "type check ('array') failed"
	}
	return ""
}

func text(maxLength int) rule {
	return func(value json.RawMessage) string {
		if utf8.RuneCountInString(scalar(value)) > maxLength {
			return fmt.Sprintf("value may only be %d characters long", maxLength)
		}
		return ""
	}
}

func only(word string) rule {
	return func(value json.RawMessage) string {
		if scalar(value) != word {
			return fmt.Sprintf("value '%s' does not have a value in the enumeration '%s'", scalar(value), word)
		}
		return ""
	}
}
