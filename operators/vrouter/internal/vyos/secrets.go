package vyos

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// SecretMarker starts every placeholder for a key of a Secret.
const SecretMarker = "<secret:"

// secretPlaceholder matches a placeholder whose name and key Kubernetes could hold.
var secretPlaceholder = regexp.MustCompile(SecretMarker + `([a-z0-9][-.a-z0-9]{0,252})/([-.\w]{1,253})>`)

// SecretKey names a key of a Secret.
type SecretKey struct{ Name, Key string }

func (k SecretKey) String() string { return k.Name + "/" + k.Key }

// Placeholder is the text that stands for the key's value in a config block or a command.
func (k SecretKey) Placeholder() (string, error) {
	text := SecretMarker + k.String() + ">"
	if secretPlaceholder.FindString(text) != text {
		return "", fmt.Errorf("%.*q is not the name and key of a Secret", 2*maxQuoted, k.String())
	}
	return text, nil
}

// Secrets lists the keys that the change has placeholders for, sorted and each once.
func (c Change) Secrets() []SecretKey {
	var keys []SecretKey
	c.eachText(func(text *string, _ textRole) {
		if !strings.Contains(*text, SecretMarker) {
			return
		}
		for _, match := range secretPlaceholder.FindAllStringSubmatch(*text, -1) {
			keys = append(keys, SecretKey{match[1], match[2]})
		}
	})
	slices.SortFunc(keys, func(a, b SecretKey) int { return strings.Compare(a.String(), b.String()) })
	return slices.Compact(keys)
}

// SecretValue is the text that a key's content stands for. Its errors never repeat it.
func SecretValue(content []byte) (string, error) {
	value := strings.TrimRight(CleanText(string(content)), "\n")
	if value == "" {
		return "", errors.New("it is empty")
	}
	return value, checkValue(value)
}

// Fill returns the change with values in place of its placeholders. Its errors never repeat a value.
func (c Change) Fill(values map[SecretKey]string) (Change, error) {
	if len(values) == 0 {
		return c, nil
	}
	var pairs []string
	filled := c.clone()
	for key, value := range values {
		pairs, filled.secrets = append(pairs, SecretMarker+key.String()+">", value), append(filled.secrets, value)
	}
	slices.SortFunc(filled.secrets, longestFirst)
	replacer := strings.NewReplacer(pairs...)
	var fault error
	filled.eachText(func(text *string, check textRole) {
		before := *text
		if *text = replacer.Replace(before); *text == before || fault != nil {
			return
		}
		if err := check(*text); err != nil {
			fault = fmt.Errorf("%s cannot stand in its place: %w", secretPlaceholder.FindString(before), err)
		}
	})
	return filled, fault
}

// textRole refuses what a text cannot hold in its place.
type textRole func(string) error

func refuseSecret(string) error { return errors.New("a comment cannot hold a secret") }

// eachText visits every word and comment that a user chose.
func (c Change) eachText(visit func(*string, textRole)) {
	c.Block.eachText(visit)
	for _, command := range c.Commands {
		for i := range command.Words {
			role := checkKey
			if i == len(command.Words)-1 {
				role = checkValue
				if command.Verb == Comment {
					role = refuseSecret
				}
			}
			visit(&command.Words[i], role)
		}
	}
}

func (t Tree) eachText(visit func(*string, textRole)) {
	for _, node := range t {
		visit(&node.Comment, refuseSecret)
		if len(node.Words) > 1 {
			role := checkValue
			if node.Braces {
				role = checkKey
			}
			visit(&node.Words[1], role)
		}
		node.Children.eachText(visit)
	}
}

func (c Change) clone() Change {
	copied := Change{Block: c.Block.clone(), Commands: slices.Clone(c.Commands)}
	for i := range copied.Commands {
		copied.Commands[i].Words = slices.Clone(copied.Commands[i].Words)
	}
	return copied
}
