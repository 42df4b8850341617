# Any controller that passes WebSockets will do. No session affinity is needed.
# With --identity-header, have the controller remove that header from every client's request.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: lightsout
spec:
  tls:
    - hosts: [lights.example.com]
      secretName: lightsout-tls
  rules:
    - host: lights.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: lightsout
                port: { name: http }
