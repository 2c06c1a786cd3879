---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: vroutertemplates.vrouter.kojuro.date
spec:
  group: vrouter.kojuro.date
  names:
    categories:
    - vrouter
    kind: VRouterTemplate
    listKind: VRouterTemplateList
    plural: vroutertemplates
    shortNames:
    - vrtt
    - vroutertemplate
    singular: vroutertemplate
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        description: VRouterTemplate is router configuration written as Go templates,
          which a binding renders once for each router.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: VRouterTemplateSpec holds the two forms that configuration
              can take, and checks. Any may be left out.
            properties:
              checks:
                description: |-
                  Checks renders to lines that must pass on the router after the commit, or the change is undone: "ping ADDRESS",
                  "bgp NEIGHBOUR" or "route PREFIX". Any may end in "vrf NAME", and a ping in "source ADDRESS".
                type: string
              commands:
                description: Commands renders to set, delete and comment lines, which
                  run after the config block is loaded.
                type: string
              config:
                description: Config renders to a config block, in the syntax of config.boot.
                type: string
            type: object
        type: object
    served: true
    storage: true
