<?xml version="1.0" encoding="UTF-8"?>
<root>
<!-- PETSc Performance Summary: -->
  <petscroot>
    <timertree desc="Timings tree">
      <totaltime>4.000000</totaltime>
      <event>
        <name>KSPSolve</name>
        <time><value>75.</value></time>
        <events>
          <event>
            <name>MatMult  </name>
            <time><avgvalue>50.</avgvalue><minvalue>40.</minvalue><maxvalue>60.</maxvalue><minloc>1</minloc></time>
            <ncalls><value>80.</value></ncalls>
          </event>
          <event>
            <name>self</name>
            <time><value>25.</value></time>
          </event>
        </events>
      </event>
    </timertree>
  </petscroot>
</root>
