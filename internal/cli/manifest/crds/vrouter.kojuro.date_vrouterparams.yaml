---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: vrouterparams.vrouter.kojuro.date
spec:
  group: vrouter.kojuro.date
  names:
    categories:
    - vrouter
    kind: VRouterParams
    listKind: VRouterParamsList
    plural: vrouterparams
    shortNames:
    - vrtp
    - vrouterparams
    singular: vrouterparams
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        description: VRouterParams is a block of template params that several bindings
          can share.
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
            description: VRouterParamsSpec holds the params.
            properties:
              params:
                description: Params is a map of any shape. A binding's and a target's
                  own params override it.
                type: object
                x-kubernetes-preserve-unknown-fields: true
            type: object
        type: object
    served: true
    storage: true
