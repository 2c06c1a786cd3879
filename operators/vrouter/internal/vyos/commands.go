package vyos

import (
	"errors"
	"fmt"
	"strings"
)

// Verb is the first word of a command.
type Verb string

// The verbs that commands may use.
const (
	Set     Verb = "set"
	Delete  Verb = "delete"
	Comment Verb = "comment"
)

// Command is one edit of a router's configuration.
type Command struct {
	Verb  Verb
	Words []string
	Line  int
	// inBlock is true if Line counts in the config block.
	inBlock bool
}

// Commands are edits in the order in which they run.
type Commands []Command

// ParseCommands splits lines into words. Quotes of either kind group words, and nothing else is special:
// there are no escapes and no expansions. Its error is a *LineError.
func ParseCommands(text string) (Commands, error) {
	var commands Commands
	err := eachLine(text, func(number int, words []string) error {
		command := Command{Verb: Verb(words[0]), Words: words[1:], Line: number}
		commands = append(commands, command)
		return command.check()
	})
	if err != nil {
		return nil, err
	}
	return commands, nil
}

// eachLine visits the words of each line that is neither blank nor a remark, and gives an error its line.
func eachLine(text string, visit func(number int, words []string) error) error {
	number := 0
	for line := range strings.SplitSeq(CleanText(text), "\n") {
		number++
		line = trimBlanks(line)
		if line == "" || line[0] == '#' {
			continue
		}
		words, err := splitWords(line)
		if err == nil {
			err = visit(number, words)
		}
		if err != nil {
			return &LineError{Line: number, Err: err}
		}
	}
	return nil
}

func splitWords(line string) ([]string, error) {
	var words []string
	for line != "" && !startsRemark(line) {
		word, rest, err := cutWord(line)
		if err != nil {
			return nil, err
		}
		words = append(words, word)
		line = trimBlanks(rest)
	}
	return words, nil
}

// startsRemark is true for a # that stands alone, so that a value such as #1 stays a value.
func startsRemark(text string) bool {
	return text == "#" || strings.HasPrefix(text, "# ") || strings.HasPrefix(text, "#\t")
}

// cutWord takes a bare or a quoted word. A quote in the middle of one is refused rather than dropped.
func cutWord(text string) (word, rest string, err error) {
	if text[0] != '\'' && text[0] != '"' {
		if end := strings.IndexAny(text, " \t"); end >= 0 {
			return text[:end], text[end:], nil
		}
		return text, "", nil
	}
	word, rest, err = cutQuoted(text)
	if err == nil && rest != "" && rest == trimBlanks(rest) {
		err = errors.New("text follows a closing quote; VyOS cannot hold a quote character inside a value")
	}
	return word, rest, err
}

func (c Command) check() error {
	switch {
	case c.Verb != Set && c.Verb != Delete && c.Verb != Comment:
		return fmt.Errorf("%.*q is not allowed: a line must start with set, delete or comment", maxQuoted, string(c.Verb))
	case len(c.Words) == 0:
		return fmt.Errorf("%s needs a path", c.Verb)
	case c.Verb == Comment && len(c.Words) == 1:
		return errors.New("comment needs a path and a text")
	}
	last := len(c.Words) - 1
	for _, word := range c.Words[:last] {
		if err := checkKey(word); err != nil {
			return err
		}
	}
	if c.Verb == Comment {
		if err := checkComment(c.Words[last]); err != nil {
			return err
		}
	}
	return checkValue(c.Words[last])
}

// String prints the command as a person would type it.
func (c Command) String() string {
	var out strings.Builder
	out.WriteString(string(c.Verb))
	for _, word := range c.Words {
		out.WriteString(" " + quote(word, "'"))
	}
	return out.String()
}

// String prints one command a line.
func (c Commands) String() string { return linesOf(c, Command.String) }
