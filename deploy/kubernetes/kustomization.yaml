# Push the image, name it below, set the domain in ingress.yaml, then:
#   kubectl apply -k deploy/kubernetes
# For a Redis of your own, drop redis.yaml and change the URL.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - nodes.yaml
  - ingress.yaml
  - redis.yaml
images:
  - name: lightsout
    newName: lightsout
    newTag: latest
secretGenerator:
  - name: lightsout
    literals:
      - LIGHTSOUT_REDIS=redis://lightsout-redis:6379
configMapGenerator:
  - name: lightsout-redis
    files:
      - redis.conf
