<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GraphFlowField" class="vtkGraphFlowField" label="Graph Flow Field">
      <Documentation short_help="Show the flow between the wells."
                     long_help="Show the flow between the wells, and where the record fixes it.">
        The flow field of a tracer test or a plume as an image, ready for Stream Tracer. Apply it to
        either graph of Multiscale Graph, or to one that was saved as .vtp. Velocity is that of the
        tracer, in the map's coordinates per time unit of the record. Support is 1 where the record
        fixes it, and 0 where it is only a guess.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkPolyData"/>
        </DataTypeDomain>
        <Documentation>The Local Graph or the Global Graph.</Documentation>
      </InputProperty>

      <IntVectorProperty name="Resolution" command="SetResolution"
                         number_of_elements="1" default_values="100">
        <IntRangeDomain name="range" min="2"/>
        <Documentation>
          The number of points along the longer side of the map, from 2 to 1000.
        </Documentation>
      </IntVectorProperty>

      <Hints>
        <ShowInMenu category="Multiscale Graph"/>
        <Visibility replace_input="0"/>
        <!-- A spill's point cannot be picked on a Slice. -->
        <RepresentationType view="RenderView" type="Surface"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
