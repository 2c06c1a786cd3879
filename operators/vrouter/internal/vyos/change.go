package vyos

import (
	"errors"
	"fmt"
)

// maxPathsSize bounds a block once it is spelled out as one full path for each value.
const maxPathsSize = 16 << 20

// FactoryDefaultsWarning is what a person should know about a change with no block.
const FactoryDefaultsWarning = "with no config block, the commands start from the factory defaults: " +
	"the router loses all other configuration, and user vyos has the stock password unless the commands change it"

// Change is all that a router should run: a block, then commands on top of it.
type Change struct {
	// Block is empty if the commands start from the router's factory defaults.
	Block    Tree
	Commands Commands
	// secrets are the values that Fill has put in.
	secrets []string
}

// ParseChange reads a config block and commands. Its errors name the part and the line.
func ParseChange(config, commands string) (Change, error) {
	if err := CheckSize(config, commands); err != nil {
		return Change{}, err
	}
	var change Change
	var err error
	if change.Block, err = ParseBlock(config); err != nil {
		return Change{}, fmt.Errorf("config %w", err)
	}
	if change.Commands, err = ParseCommands(commands); err != nil {
		return Change{}, fmt.Errorf("commands %w", err)
	}
	return change, change.Check()
}

// CheckSize refuses text past MaxSize.
func CheckSize(config, commands string) error {
	if size := len(config) + len(commands); size > MaxSize {
		return fmt.Errorf("config and commands hold %d bytes, more than the limit of %d KiB", size, MaxSize>>10)
	}
	return nil
}

// Check refuses a change that is empty, or whose block is too large to spell out.
func (c Change) Check() error {
	if len(c.Block) == 0 && len(c.Commands) == 0 {
		return errors.New("config and commands are both empty, which would reset the router to its factory defaults")
	}
	size := 0
	fits := c.Block.walk(nil, func(path Command) bool {
		for _, word := range path.Words {
			size += len(word) + len(" ''")
		}
		return size <= maxPathsSize
	})
	if !fits {
		return fmt.Errorf("the config block's paths add up to more than the limit of %d MiB", maxPathsSize>>20)
	}
	return nil
}

// StartsFromFactoryDefaults is true for a change with no block.
func (c Change) StartsFromFactoryDefaults() bool { return len(c.Block) == 0 }
