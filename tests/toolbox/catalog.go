package toolbox

import (
	"regexp"
	"runtime"
)

const (
	kubernetesVersion = "1.34.3"
	helmVersion       = "4.2.0"
	corednsVersion    = "1.8.4"
	seaweedVersion    = "4.18"
	linterVersion     = "2.12.2"
	actionlintVersion = "1.7.12"
)

// The tools of the project.
var (
	APIServer         = kubernetes("kube-apiserver", "kubernetes-server", "--version")
	ControllerManager = kubernetes("kube-controller-manager", "kubernetes-server", "--version")
	Scheduler         = kubernetes("kube-scheduler", "kubernetes-server", "--version")
	Kubelet           = kubernetes("kubelet", "kubernetes-node", "--version")
	KubeProxy         = kubernetes("kube-proxy", "kubernetes-node", "--version")
	Kubectl           = kubernetes("kubectl", "kubernetes-client", "version", "--client")

	// Etcd is built, since the packaged ones lack the watch progress requests that the API server needs.
	Etcd = Tool{
		Name: "etcd", VersionArgs: []string{"--version"}, Accepts: regexp.MustCompile(`etcd Version: 3\.[67]\.`),
		Sources: []Source{GoModule{Dir: "etcd", Package: "go.etcd.io/etcd/server/v3"}},
	}
	CoreDNS = Tool{
		Name: "coredns", VersionArgs: []string{"-version"}, Accepts: regexp.MustCompile(`CoreDNS-1\.(8\.[4-9]|9\.|[1-9][0-9]\.)`),
		Sources: []Source{
			Conda{Package: "coredns", Version: corednsVersion},
			Download{
				URL: "https://github.com/coredns/coredns/releases/download/v" + corednsVersion +
					"/coredns_" + corednsVersion + "_" + runtime.GOOS + "_" + runtime.GOARCH + ".tgz",
				ChecksumSuffix: ".sha256", Member: "coredns",
			},
		},
	}
	CertManager = Tool{Name: "certmanager", Sources: []Source{GoModule{Dir: "certmanager", Package: "."}}}
	SeaweedFS   = Tool{
		Name: "weed", VersionArgs: []string{"version"}, Accepts: regexp.MustCompile(`version \w+ ` + regexp.QuoteMeta(seaweedVersion) + `\b`),
		Sources: []Source{
			Conda{Package: "seaweedfs", Version: seaweedVersion},
			Download{
				URL:            "https://github.com/seaweedfs/seaweedfs/releases/download/" + seaweedVersion + "/" + runtime.GOOS + "_" + runtime.GOARCH + ".tar.gz",
				ChecksumSuffix: md5Suffix, Member: "weed",
			},
		},
	}

	Redis = Tool{
		Name: "redis-server", VersionArgs: []string{"--version"}, Accepts: regexp.MustCompile(`server v=([6-9]|[1-9][0-9])\.`),
		Sources: []Source{SystemProgram{Package: "redis-server"}},
	}

	Helm = Tool{
		Name: "helm", VersionArgs: []string{"version", "--short"}, Accepts: regexp.MustCompile(`(?m)^v?(3\.1[4-9]|3\.2[0-9]|4\.[0-9]+)\b`),
		Sources: []Source{
			Conda{Package: "kubernetes-helm", Version: helmVersion},
			Download{
				URL:            "https://get.helm.sh/helm-v" + helmVersion + "-" + runtime.GOOS + "-" + runtime.GOARCH + ".tar.gz",
				ChecksumSuffix: ".sha256sum", Member: runtime.GOOS + "-" + runtime.GOARCH + "/helm",
			},
		},
	}
	Chainsaw = Tool{
		Name: "chainsaw", VersionArgs: []string{"version"}, Accepts: regexp.MustCompile(`Version: (v?0\.2\.1[2-9]|\(devel\))`),
		Sources: []Source{GoRelease{
			Module: "github.com/kyverno/chainsaw", Version: "v0.2.12", Package: ".",
			// Go 1.26 added this method to an interface of package testing.
			Additions: map[string]string{
				"pkg/runner/internal/modulepath.go": "package internal\n\nfunc (*TestDeps) ModulePath() string { return \"\" }\n",
			},
		}},
	}

	Prometheus = prometheus("prometheus")
	Promtool   = prometheus("promtool")

	ControllerGen = Tool{
		Name: "controller-gen", VersionArgs: []string{"--version"}, Accepts: regexp.MustCompile(`Version: v0\.23\.0\b`),
		Sources: []Source{GoModule{Dir: "controllergen", Package: "sigs.k8s.io/controller-tools/cmd/controller-gen"}},
	}
	Protogen        = Tool{Name: "protogen", Sources: []Source{GoModule{Dir: "protogen", Package: "."}}}
	ProtocGenGo     = Tool{Name: "protoc-gen-go", Sources: []Source{GoModule{Dir: "protogen", Package: "google.golang.org/protobuf/cmd/protoc-gen-go"}}}
	ProtocGenGoGRPC = Tool{Name: "protoc-gen-go-grpc", Sources: []Source{GoModule{Dir: "protogen", Package: "google.golang.org/grpc/cmd/protoc-gen-go-grpc"}}}

	Linter = Tool{
		Name: "golangci-lint", VersionArgs: []string{"version"}, Accepts: regexp.MustCompile(`version (v?2\.12\.|\(devel\) built with go1\.(2[6-9]|[3-9][0-9]))`),
		Sources: []Source{
			Conda{Package: "golangci-lint", Version: linterVersion},
			GoRelease{Module: "github.com/golangci/golangci-lint/v2", Version: "v" + linterVersion, Package: "./cmd/golangci-lint"},
		},
	}
	Actionlint = Tool{
		Name: "actionlint", VersionArgs: []string{"-version"}, Accepts: regexp.MustCompile(`^(v?1\.7\.(1[2-9]|[2-9][0-9])|\(devel\))`),
		Sources: []Source{
			Conda{Package: "actionlint", Version: actionlintVersion},
			GoRelease{Module: "github.com/rhysd/actionlint", Version: "v" + actionlintVersion, Package: "./cmd/actionlint"},
		},
	}
	Shellcheck = Tool{
		Name: "shellcheck", VersionArgs: []string{"--version"}, Accepts: regexp.MustCompile(`version: 0\.(9|[1-9][0-9])\.`),
		Sources: []Source{SystemPackage{Package: "shellcheck"}, Conda{Package: "shellcheck", Version: "0.11.0"}},
	}
)

// All lists every tool.
func All() []Tool {
	return []Tool{
		APIServer, ControllerManager, Scheduler, Kubelet, KubeProxy, Kubectl, Etcd, CoreDNS, CertManager, SeaweedFS,
		Redis, Helm, Chainsaw, Prometheus, Promtool, ControllerGen, Protogen, ProtocGenGo, ProtocGenGoGRPC, Linter, Actionlint, Shellcheck,
	}
}

func kubernetes(name, condaPackage string, versionArgs ...string) Tool {
	return Tool{
		Name: name, VersionArgs: versionArgs, Accepts: regexp.MustCompile(`(Kubernetes|Client Version:) v1\.34\.`),
		Sources: []Source{
			Conda{Package: condaPackage, Version: kubernetesVersion},
			Download{
				URL:            "https://dl.k8s.io/release/v" + kubernetesVersion + "/bin/" + runtime.GOOS + "/" + runtime.GOARCH + "/" + name,
				ChecksumSuffix: ".sha256",
			},
		},
	}
}

// prometheus also looks in a package of the program's own name, where Debian 13 has promtool.
func prometheus(name string) Tool {
	return Tool{
		Name: name, VersionArgs: []string{"--version"}, Accepts: regexp.MustCompile(`version (2\.(3[4-9]|[4-9][0-9])|3)\.`),
		Sources: []Source{SystemPackage{Package: "prometheus"}, SystemPackage{Package: name}, Conda{Package: "prometheus", Version: "2.34.0"}},
	}
}
