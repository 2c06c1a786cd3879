package specs

import (
	"embed"
	"io/fs"
	"path"

	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/workload"
)

//go:embed scripts
var scripts embed.FS

// CentralScripts holds the scripts that the pods of an OVNCentral run.
func CentralScripts(central string) *corev1.ConfigMap {
	return scriptsConfigMap(centralScripts(central), "central")
}

// ChassisScripts holds the scripts that the pods of an OVNChassis run.
func ChassisScripts(chassis string) *corev1.ConfigMap {
	return scriptsConfigMap(chassisScripts(chassis), "chassis")
}

func centralScripts(central string) workload.Component {
	return centralComponent(central, "central-scripts")
}

func chassisScripts(chassis string) workload.Component {
	return chassisComponent(chassis, "chassis-scripts")
}

func scriptsConfigMap(component workload.Component, folder string) *corev1.ConfigMap {
	// Neither call can fail: the pattern is well formed, and the files are part of the program.
	files, _ := fs.Glob(scripts, "scripts/"+folder+"/*.sh")
	data := map[string]string{}
	for _, file := range append(files, "scripts/common.sh") {
		text, _ := scripts.ReadFile(file)
		data[path.Base(file)] = string(text)
	}
	return &corev1.ConfigMap{ObjectMeta: component.Meta(), Data: data}
}
