package agentconfig

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

const maxFileSize = 64 << 10

// Load reads and checks a file. Its errors name the file and the line.
func Load(path string) (Config, error) {
	file, err := os.Open(path)
	if err != nil {
		return Config{}, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if err != nil {
		return Config{}, err
	}
	config, err := Parse(content)
	if err != nil {
		return Config{}, fmt.Errorf("%s: %w", path, err)
	}
	return config, nil
}

// Parse reads and checks the content of a file.
func Parse(content []byte) (Config, error) {
	pairs, err := keysAndValues(content)
	if err != nil {
		return Config{}, err
	}
	var config Config
	seen := map[string]bool{}
	for pair := range slices.Chunk(pairs, 2) {
		key, value := pair[0], pair[1]
		err := config.set(key.Value, value)
		if seen[key.Value] {
			err = fmt.Errorf("%s is given twice", key.Value)
		}
		if err != nil {
			return Config{}, fmt.Errorf("line %d: %w", key.Line, err)
		}
		seen[key.Value] = true
	}
	return config, config.Check()
}

func keysAndValues(content []byte) ([]*yaml.Node, error) {
	if len(content) > maxFileSize {
		return nil, fmt.Errorf("the file is larger than the limit of %d KiB", maxFileSize>>10)
	}
	if !utf8.Valid(content) || bytes.IndexByte(content, 0) >= 0 {
		return nil, errors.New("the file is not text in UTF-8")
	}
	// Nothing is nested, so indentation means nothing, and YAML would refuse it if it is a tab.
	var flat strings.Builder
	for line := range strings.Lines(strings.NewReplacer("\ufeff", "", "\u00a0", " ", "\r\n", "\n", "\r", "\n").Replace(string(content))) {
		flat.WriteString(strings.TrimSpace(line) + "\n")
	}
	var pairs []*yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(flat.String())); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return pairs, nil
		} else if err != nil {
			return nil, err
		}
		top := document.Content[0]
		if top.Kind != yaml.MappingNode && top.Tag != "!!null" {
			return nil, fmt.Errorf(`line %d: want lines of the form "key: value"`, top.Line)
		}
		pairs = append(pairs, top.Content...)
	}
}

// set takes a value that is not a scalar as an empty one, which no key accepts.
func (c *Config) set(key string, node *yaml.Node) error {
	value := node.Value
	if node.Kind != yaml.ScalarNode || node.Tag == "!!null" {
		value = ""
	}
	switch key {
	case "server":
		c.Server = value
		return checkServer(value)
	case "agent_id":
		c.AgentID = value
		return checkAgentID(value)
	case "plaintext":
		if value == "" || node.Decode(&c.Plaintext) != nil {
			return fmt.Errorf("plaintext must be true or false, not %.64q", value)
		}
		return nil
	case "disconnect_policy":
		if c.DisconnectPolicy = DisconnectPolicy(value); value == "" {
			return errors.New("disconnect_policy has no value")
		}
		return c.DisconnectPolicy.Check()
	case "grace_period":
		c.GracePeriod, _ = time.ParseDuration(value) // What cannot be read is zero, and so out of range.
		return checkGracePeriod(c.GracePeriod)
	}
	return fmt.Errorf("%.64q is not a key: the keys are server, agent_id, plaintext, disconnect_policy and grace_period", key)
}
