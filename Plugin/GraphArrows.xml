<ServerManagerConfiguration>
  <ProxyGroup name="representations">
    <RepresentationProxy name="GraphArrowsRepresentation"
                         class="vtkGraphArrowsRepresentation"
                         base_proxygroup="internal_representations"
                         base_proxyname="SurfaceRepresentationBase"
                         processes="client|renderserver|dataserver">
      <Documentation>
        Draws a graph's lines as arrows whose width shows the gain, and its points as balls whose
        colour shows the component.
      </Documentation>
      <InputProperty name="Input" command="SetInputConnection">
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <InputArrayDomain name="input_array_any" attribute_type="any"/>
        <Documentation>The graph.</Documentation>
      </InputProperty>
      <DoubleVectorProperty name="ArrowWidth" command="SetArrowWidth"
                            number_of_elements="1" default_values="1">
        <DoubleRangeDomain name="range" min="0.1" max="4"/>
        <Documentation>A factor on the width of the arrows.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="SiteSize" command="SetSiteSize"
                            number_of_elements="1" default_values="1">
        <DoubleRangeDomain name="range" min="0" max="4"/>
        <Documentation>A factor on the size of the balls. Zero hides them.</Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="NumberOfNames" command="SetNumberOfNames"
                         number_of_elements="1" default_values="32">
        <IntRangeDomain name="range" min="0" max="300"/>
        <Documentation>
          How many sites are named, or components numbered. They are spread over the graph. Names
          that would overlap are left out until you zoom in.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="NameFontSize" command="SetNameFontSize"
                         number_of_elements="1" default_values="12">
        <IntRangeDomain name="range" min="6" max="36"/>
        <Documentation>The size of the names, in points.</Documentation>
      </IntVectorProperty>
    </RepresentationProxy>

    <Extension name="GeometryRepresentation">
      <RepresentationType subproxy="GraphArrowsRepresentation" text="Graph Arrows"
                          subtype="Surface"/>
      <SubProxy>
        <Proxy name="GraphArrowsRepresentation" proxygroup="representations"
               proxyname="GraphArrowsRepresentation"/>
        <ShareProperties subproxy="SurfaceRepresentation">
          <Exception name="Input"/>
          <Exception name="Visibility"/>
        </ShareProperties>
        <ExposedProperties>
          <PropertyGroup label="Graph Arrows">
            <Property name="ArrowWidth"/>
            <Property name="SiteSize"/>
            <Property name="NumberOfNames"/>
            <Property name="NameFontSize"/>
            <Hints>
              <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                       property="Representation" value="Graph Arrows"/>
            </Hints>
          </PropertyGroup>
        </ExposedProperties>
      </SubProxy>
    </Extension>

    <!-- The same for what a Threshold or a Clip leaves of a graph. -->
    <Extension name="UnstructuredGridRepresentation">
      <RepresentationType subproxy="GraphArrowsRepresentation" text="Graph Arrows"
                          subtype="Surface"/>
      <SubProxy>
        <Proxy name="GraphArrowsRepresentation" proxygroup="representations"
               proxyname="GraphArrowsRepresentation"/>
        <ShareProperties subproxy="SurfaceRepresentation">
          <Exception name="Input"/>
          <Exception name="Visibility"/>
        </ShareProperties>
        <ExposedProperties>
          <PropertyGroup label="Graph Arrows">
            <Property name="ArrowWidth"/>
            <Property name="SiteSize"/>
            <Property name="NumberOfNames"/>
            <Property name="NameFontSize"/>
            <Hints>
              <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                       property="Representation" value="Graph Arrows"/>
            </Hints>
          </PropertyGroup>
        </ExposedProperties>
      </SubProxy>
    </Extension>
  </ProxyGroup>
</ServerManagerConfiguration>
