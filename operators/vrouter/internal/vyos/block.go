package vyos

import (
	"errors"
	"fmt"
	"strings"
)

// ParseBlock reads a config block. It takes either kind of quote, and ignores // and # lines, and so a version footer.
// Its error is a *LineError.
func ParseBlock(text string) (Tree, error) {
	root := &Node{}
	p := blockParser{open: []*Node{root}}
	for line := range strings.SplitSeq(CleanText(text), "\n") {
		p.line++
		if err := p.parseLine(line); err != nil {
			return nil, &LineError{Line: p.line, Err: err}
		}
	}
	if p.commentLine != 0 {
		return nil, &LineError{Line: p.commentLine, Err: errors.New("the comment is never closed with */")}
	}
	if unclosed := p.open[len(p.open)-1]; unclosed != root {
		return nil, &LineError{Line: unclosed.Line, Err: fmt.Errorf("the { of %.*q is never closed", maxQuoted, unclosed.Words[0])}
	}
	return root.Children.fold(), nil
}

type blockParser struct {
	line int
	// open holds the root and the nodes whose braces are open.
	open []*Node
	// comment holds the words of the comment that the next node gets.
	comment []string
	// commentLine is where an unfinished comment began, or 0.
	commentLine int
}

// statement is what one line holds beside comments: words and braces, in that order.
type statement struct {
	words   []string
	braces  string
	comment string
}

func (p *blockParser) parseLine(rest string) error {
	var s statement
	for rest = trimBlanks(rest); rest != ""; rest = trimBlanks(rest) {
		var err error
		switch {
		case p.commentLine != 0:
			rest, err = p.continueComment(rest)
		case strings.HasPrefix(rest, "/*"):
			p.commentLine, rest = p.line, rest[len("/*"):]
		case s.ignores(rest):
			rest = ""
		case rest[0] == '{' || rest[0] == '}':
			if s.braces += rest[:1]; len(s.braces) > len("{}") {
				return errOneLine
			}
			rest = rest[1:]
		default:
			rest, err = p.takeWord(&s, rest)
		}
		if err != nil {
			return err
		}
	}
	return p.finish(s)
}

// errOneLine mirrors the router, and keeps a printed param from opening or closing a block of its own.
var errOneLine = errors.New("a line holds one node: its children and its closing } go on lines of their own")

// ignores reports whether rest is a remark. In a value's place //x is a value, so that it is refused and not dropped.
func (s statement) ignores(rest string) bool {
	if rest[0] == '#' {
		return len(s.words) == 0 || s.braces != "" || len(s.words) > 1 && startsRemark(rest)
	}
	after, slashes := strings.CutPrefix(rest, "//")
	return slashes && (len(s.words) != 1 || s.braces != "" || after == "" || after != trimBlanks(after))
}

func (p *blockParser) continueComment(text string) (rest string, err error) {
	inside, rest, closed := strings.Cut(text, "*/")
	if closed {
		p.commentLine = 0
	}
	p.comment = append(p.comment, strings.Fields(inside)...)
	return rest, checkComment(inside)
}

func (p *blockParser) takeWord(s *statement, text string) (rest string, err error) {
	switch {
	case s.braces != "":
		return "", errOneLine
	case len(s.words) == 2 && (s.words[0] == string(Set) || s.words[0] == string(Delete)):
		return "", fmt.Errorf("a %s line belongs in commands, not in a config block", s.words[0])
	case len(s.words) == 2:
		return "", fmt.Errorf("%.*q has more than one value: put a value that holds spaces in quotes", maxQuoted, s.words[0])
	case len(s.words) == 0:
		s.words = make([]string, 0, 2)
		s.comment, p.comment = strings.Join(p.comment, " "), nil
	}
	word := text
	if text[0] == '\'' || text[0] == '"' {
		word, rest, err = cutQuoted(text)
	} else if end := strings.IndexAny(text, " \t{}"); end >= 0 {
		word, rest = text[:end], text[end:]
	}
	s.words = append(s.words, word)
	return rest, err
}

func (p *blockParser) finish(s statement) error {
	switch {
	case len(s.words) > 0 && (s.braces == "" || s.braces == "{" || s.braces == "{}"):
		return p.addNode(s)
	case len(s.words) > 0:
		return errOneLine
	case strings.Contains(s.braces, "{"):
		return errors.New("a { must follow a name on the same line")
	case len(s.braces) >= len(p.open):
		return errors.New("this } closes nothing")
	case s.braces != "":
		p.open, p.comment = p.open[:len(p.open)-len(s.braces)], nil
	}
	return nil
}

func (p *blockParser) addNode(s statement) error {
	if err := s.check(); err != nil {
		return err
	}
	node := &Node{Words: s.words, Comment: s.comment, Braces: s.braces != "", Line: p.line}
	parent := p.open[len(p.open)-1]
	parent.Children = append(parent.Children, node)
	if node.Braces && len(p.open) > maxDepth {
		return fmt.Errorf("blocks are nested deeper than the limit of %d", maxDepth)
	}
	if s.braces == "{" {
		p.open = append(p.open, node)
	}
	return nil
}

func (s statement) check() error {
	name := s.words[0]
	if name == "" || !onlyAlphanumericOr(name, "-_") {
		return fmt.Errorf("%.*q is not a node name, which holds only letters, digits, - and _", maxQuoted, name)
	}
	err := errors.Join(checkCharacters(name), checkCharacters(s.comment))
	switch {
	case err != nil || len(s.words) == 1:
	case s.braces != "":
		err = checkKey(s.words[1])
	default:
		err = checkValue(s.words[1])
	}
	if err != nil {
		return fmt.Errorf("%.*s: %w", maxQuoted, name, err)
	}
	return nil
}
